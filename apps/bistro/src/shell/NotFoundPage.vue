<script setup lang="ts">
import PageHeading from '../ui/PageHeading.vue'
</script>

<template>
  <PageHeading title="Page not found">
    There is nothing at this address. <RouterLink to="/">See the menu</RouterLink>.
  </PageHeading>
</template>
