<script setup lang="ts">
import { maxNoteLength, maxQuantity, pickupTimes } from '@toolmount/api/bistro'
import { computed } from 'vue'
import { describePickup, euros } from '../format.js'
import { useMenu } from '../menu/useMenu.js'
import SendButton from '../send/SendButton.vue'
import SendOutcome from '../send/SendOutcome.vue'
import AgentChanges from '../ui/AgentChanges.vue'
import { vHandOverFocus, vMark } from '../ui/directives.js'
import ErrorNotice from '../ui/ErrorNotice.vue'
import { useBasket } from './provideBasket.js'

defineProps<{ isPage?: boolean }>()
const basket = useBasket()
const { sender } = basket
const menu = useMenu()

const field = (name: 'note' | 'name' | 'pickup') =>
  computed({ get: () => basket.contents[name], set: (value) => basket.edit({ [name]: value }) })
const [note, name, pickup] = [field('note'), field('name'), field('pickup')]

/** A time that has passed since it was chosen stays, so that a retry is the same order. */
const pickups = () =>
  [...new Set([basket.contents.pickup, ...pickupTimes()])].filter(Boolean).sort()
</script>

<template>
  <section class="card stack" aria-label="Your basket">
    <h2 v-if="!isPage" tabindex="-1">Your basket</h2>
    <template v-if="!basket.rows.lines.length && !note">
      <div v-if="!sender.receipt" class="empty muted">
        <img src="../pictures/plate.svg" alt="" width="176" height="110" />
        <p>Nothing yet. Add something from <RouterLink to="/">the menu</RouterLink>.</p>
      </div>
    </template>
    <template v-else-if="!menu.products">
      <p class="muted">It is kept, and shows once the menu has loaded.</p>
      <ErrorNotice v-if="isPage" :message="menu.error?.message" :retry="menu.refresh" />
    </template>
    <form
      v-else
      v-hand-over-focus
      v-mark="basket.draft.changes"
      class="stack"
      @submit.prevent="basket.place"
    >
      <ul data-field="items" class="stack lines">
        <li v-for="line in basket.rows.lines" :key="line.productId" class="line">
          <span :class="{ gone: !line.quantity }">{{ line.name }}</span>
          <span class="stepper">
            <button
              type="button"
              :aria-label="`One less ${line.name}`"
              :aria-disabled="sender.sending || !line.quantity"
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
      <p class="total">
        Total <output aria-label="Total">{{ euros(basket.rows.totalCents) }}</output>
      </p>
      <label>
        Name for the order
        <input
          v-model="name"
          name="name"
          autocomplete="name"
          maxlength="80"
          required
          :readonly="sender.sending"
        />
      </label>
      <label>
        Collect at
        <select v-model="pickup" name="pickup" required :disabled="sender.sending">
          <option value="" disabled>Choose a time…</option>
          <option v-for="value in pickups()" :key="value" :value>
            {{ describePickup(value) }}
          </option>
        </select>
      </label>
      <label>
        Note for the kitchen
        <textarea
          v-model="note"
          name="note"
          rows="1"
          :maxlength="maxNoteLength"
          :readonly="sender.sending"
        />
      </label>
      <SendButton :sending="sender.sending">Place order</SendButton>
      <p class="muted small">
        {{
          sender.sending
            ? 'It is on its way, and cannot be changed now.'
            : 'Pay when you collect it.'
        }}
      </p>
    </form>
    <AgentChanges v-if="!sender.sending" :form="basket.draft" />
    <SendOutcome :sender />
  </section>
</template>

<style scoped>
.empty {
  display: grid;
  justify-items: center;
  gap: 0.5rem;
  padding-block: 0.75rem;
  text-align: center;
}
.lines {
  margin-inline: -0.5rem;
  padding: 0.5rem;
  border-radius: 9px;
}
.line {
  display: grid;
  grid-template-columns: 1fr auto 3.9rem;
  align-items: center;
  gap: 0.4rem;
  font-size: 0.925rem;
}
.gone {
  color: var(--muted);
  text-decoration: line-through;
}
.stepper {
  display: grid;
  grid-template-columns: auto 1.7rem auto;
  align-items: center;
  text-align: center;
}
.stepper button {
  width: 2.25rem;
  min-height: 2.25rem;
  padding: 0;
  border-radius: 50%;
}
.amount {
  text-align: right;
  font-variant-numeric: tabular-nums;
}
.total {
  display: flex;
  justify-content: space-between;
  padding-top: 0.7rem;
  border-top: 1px solid var(--line);
  font-size: 1.1rem;
  font-weight: 700;
}
</style>
