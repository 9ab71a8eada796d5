<script setup lang="ts">
import { maxQuantity } from '@toolmount/api/bistro'
import { computed, useTemplateRef, watch } from 'vue'
import { euros } from '../format.js'
import ErrorNotice from '../ui/ErrorNotice.vue'
import { useBasket } from './provideBasket.js'

const basket = useBasket()
const heading = useTemplateRef('heading')

const note = computed({
  get: () => basket.draft.values?.note ?? '',
  set: (note) => basket.draft.edit({ note }),
})
const problem = computed(
  () => basket.draft.issues.map(({ message }) => message).join(' ') || basket.failure,
)

// When the focused button goes with its line, the keyboard carries on from the basket's top.
watch(
  () => basket.priced.lines.length,
  (count, before) => {
    if (count < before && document.activeElement === document.body) heading.value?.focus()
  },
  { flush: 'post' },
)

defineExpose({
  show() {
    heading.value?.focus()
    heading.value?.scrollIntoView()
  },
})
</script>

<template>
  <section class="card stack" aria-labelledby="basket">
    <h2 id="basket" ref="heading" tabindex="-1">Your basket</h2>
    <div role="status">
      <p v-if="basket.placed" class="notice">
        <strong>Order {{ basket.placed.id }} is with the kitchen.</strong>
        Pay {{ euros(basket.placed.totalCents) }} when you collect it.
      </p>
      <p v-else-if="!basket.draft.values" class="muted">
        Nothing yet. Add something from the menu.
      </p>
    </div>
    <form v-if="basket.draft.values" class="stack" @submit.prevent="basket.draft.commit()">
      <ul class="stack">
        <li v-for="line in basket.priced.lines" :key="line.productId" class="line">
          <span>{{ line.name }}</span>
          <span class="stepper">
            <button
              type="button"
              :aria-label="`One less ${line.name}`"
              @click="basket.add(line.productId, -1)"
            >
              −
            </button>
            <output :aria-label="`Portions of ${line.name}`">{{ line.quantity }}</output>
            <button
              type="button"
              :aria-label="`One more ${line.name}`"
              :aria-disabled="line.quantity >= maxQuantity"
              @click="basket.add(line.productId, 1)"
            >
              +
            </button>
          </span>
          <span class="amount">{{ euros(line.cents) }}</span>
        </li>
      </ul>
      <label>
        Note for the kitchen
        <textarea v-model="note" rows="2" :readonly="basket.sending" />
      </label>
      <p class="total">
        Total <output aria-label="Total">{{ euros(basket.priced.totalCents) }}</output>
      </p>
      <ErrorNotice :message="problem" />
      <button class="primary" :aria-disabled="basket.sending">
        {{ basket.sending ? 'Sending…' : 'Place order' }}
      </button>
    </form>
  </section>
</template>

<style scoped>
[role='status']:empty {
  position: absolute;
}
.line {
  display: grid;
  grid-template-columns: 1fr auto 4.2rem;
  align-items: center;
  gap: 0.4rem;
  font-size: 0.925rem;
}
.stepper {
  display: grid;
  grid-template-columns: repeat(3, auto);
  align-items: center;
  text-align: center;
}
.stepper output {
  min-width: 1.7rem;
}
.stepper button {
  width: 2rem;
  min-height: 2rem;
  padding: 0;
}
.amount {
  text-align: right;
  font-variant-numeric: tabular-nums;
}
.total {
  display: flex;
  justify-content: space-between;
  font-size: 1.1rem;
  font-weight: 700;
}
</style>
