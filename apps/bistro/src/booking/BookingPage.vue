<script setup lang="ts">
import { useTemplateRef } from 'vue'
import PageHeading from '../ui/PageHeading.vue'
import BookingForm from './BookingForm.vue'
import TableFinder from './TableFinder.vue'

const form = useTemplateRef('form')
</script>

<template>
  <PageHeading title="Book a table">The table is yours for an hour and a half.</PageHeading>
  <TableFinder @choose="form?.choose($event)" />
  <BookingForm ref="form" />
</template>
