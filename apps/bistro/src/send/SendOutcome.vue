<script setup lang="ts">
import { vHandOverFocus, vReveal } from '../ui/directives.js'
import type { Sender } from './useSender.js'

defineProps<{ sender: Sender; fillInAgain?: () => void }>()
</script>

<template>
  <div role="status">
    <p v-if="sender.receipt" v-reveal class="notice">
      <slot />
      <template v-if="sender.receipt.replayed">
        This is the one that you sent earlier, so nothing new was added.
        <button
          v-if="fillInAgain"
          v-hand-over-focus
          type="button"
          class="link"
          @click="fillInAgain"
        >
          I want a second one
        </button>
      </template>
    </p>
  </div>
  <p v-if="sender.failure" v-reveal role="alert" class="notice error">
    {{ sender.failure.message }}
  </p>
</template>
