<script setup lang="ts">
import PageHeading from '../ui/PageHeading.vue'
import BasketPanel from './BasketPanel.vue'
</script>

<template>
  <PageHeading title="Your basket">We cook it for the time that you choose.</PageHeading>
  <BasketPanel is-page />
</template>
