<script setup lang="ts">
import { definePageMeta, navigateTo, useCookie } from '#imports'

defineOptions({ name: 'AdminPage' })
definePageMeta({ middleware: () => (useCookie('session').value ? true : navigateTo('/sign-in')) })
</script>

<template>
  <h1>Administration</h1>
</template>
