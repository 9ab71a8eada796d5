<script setup lang="ts">
import { vReveal } from '../ui/directives.js'
import type { Sender } from './useSender.js'

defineProps<{ sender: Sender }>()
</script>

<template>
  <div role="status">
    <p v-if="sender.receipt" v-reveal class="notice">
      {{ sender.announcement }}
      <template v-if="sender.receipt.replayed">
        This is the one that you sent earlier, so nothing new was added.
      </template>
    </p>
  </div>
  <p v-if="sender.failure" v-reveal role="alert" class="notice error">
    {{ sender.failure.message }}
  </p>
</template>
