<script setup lang="ts">
import { definePageMeta } from '#imports'

defineOptions({ name: 'SettingsIndex' })
definePageMeta({ redirect: '/settings/profile' })
</script>

<template>
  <h1>Settings</h1>
</template>
