<script setup lang="ts">
import { maxQuantity } from '@toolmount/api/bistro'
import { computed, useTemplateRef } from 'vue'
import { euros } from '../format.js'
import { useMenu } from '../menu/useMenu.js'
import SendButton from '../send/SendButton.vue'
import SendOutcome from '../send/SendOutcome.vue'
import SendWarnings from '../send/SendWarnings.vue'
import { vHandOverFocus } from '../ui/directives.js'
import ErrorNotice from '../ui/ErrorNotice.vue'
import { useBasket } from './provideBasket.js'

const basket = useBasket()
const { sender } = basket
const menu = useMenu()
const heading = useTemplateRef('heading')

const note = computed({
  get: () => basket.contents.note,
  set: (note) => basket.edit({ note }),
})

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
    <template v-if="basket.isEmpty">
      <p v-if="!sender.receipt" class="muted">Nothing yet. Add something from the menu.</p>
    </template>
    <p v-else-if="!menu.products" class="muted">It is kept, and shows once the menu has loaded.</p>
    <form v-else v-hand-over-focus class="stack" @submit.prevent="basket.commit()">
      <ul class="stack">
        <li
          v-for="line in basket.priced.lines"
          :key="line.productId"
          v-hand-over-focus
          class="line"
        >
          <span>{{ line.name }}</span>
          <span class="stepper">
            <button
              type="button"
              :aria-label="`One less ${line.name}`"
              :aria-disabled="sender.sending"
              @click="basket.add(line.productId, -1)"
            >
              −
            </button>
            <output :aria-label="`Portions of ${line.name}`">{{ line.quantity }}</output>
            <button
              type="button"
              :aria-label="`One more ${line.name}`"
              :aria-disabled="sender.sending || line.quantity >= maxQuantity"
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
        <textarea v-model="note" rows="2" :readonly="sender.sending" />
      </label>
      <p class="total">
        Total <output aria-label="Total">{{ euros(basket.priced.totalCents) }}</output>
      </p>
      <ErrorNotice :message="basket.issues.map(({ message }) => message).join(' ')" />
      <p v-if="basket.differsFromUnresolved" class="notice warning">
        This differs from what you sent before, so it would be another order.
        <button v-hand-over-focus type="button" class="link" @click="basket.undoChanges">
          Undo the changes
        </button>
      </p>
      <SendButton :sending="sender.sending">Place order</SendButton>
      <p v-if="sender.sending" class="muted small">It is on its way, and cannot be changed now.</p>
    </form>
    <SendOutcome :sender :fill-in-again="basket.fillInAgain">
      <strong>Order {{ sender.receipt!.id }} is with the kitchen.</strong>
      Pay {{ euros(sender.receipt!.totalCents) }} when you collect it.
    </SendOutcome>
    <SendWarnings :sender />
  </section>
</template>

<style scoped>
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
