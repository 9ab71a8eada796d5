<script setup lang="ts">
import { lastBookableDay, maxNoteLength, NewBooking, sittings, today } from '@toolmount/api/bistro'
import {
  ToolError,
  useToolContext,
  useToolForm,
  useToolPending,
  type ExecuteContext,
} from '@toolmount/vue'
import { computed, ref, useTemplateRef, watch } from 'vue'
import SendButton from '../send/SendButton.vue'
import SendWarnings from '../send/SendWarnings.vue'
import { useStored } from '../state/useStored.js'
import BookingOutcome from './BookingOutcome.vue'
import { fetchFreeTimes, nearestTimes } from './findTimes.js'
import GuestsInput from './GuestsInput.vue'
import { useBookingSender } from './useBookingSender.js'

const blank = { date: '', time: '', guests: 2, name: '', email: '', note: '' }
const fields = useStored('bistro.booking', blank)
const sender = useBookingSender()
const nameInput = useTemplateRef('nameInput')
const wasEditedWhileSending = ref(false)
const isBlank = computed(() => JSON.stringify(fields.value) === JSON.stringify(blank))
let lastSent = blank

const Sitting = NewBooking.pick({ date: true, time: true, guests: true })

/** The agent hears of a taken table now, and not the person once they have checked the form. */
async function isFree(values: object) {
  const { data: sitting } = Sitting.safeParse(values)
  // What cannot be checked now is left to the server.
  const free = sitting && (await fetchFreeTimes(sitting).catch(() => undefined))
  if (!free || free.includes(sitting.time)) return true
  const nearest = nearestTimes(free, { from: sitting.time, to: sitting.time }).join(', ')
  return `No table for ${sitting.guests} is free then. Nearest times that day: ${nearest || 'none'}.`
}

async function book(context: ExecuteContext) {
  const sent = { ...fields.value }
  const { data, error } = NewBooking.safeParse(sent)
  if (error) {
    sender.failure = new ToolError('invalid_input', error.issues.map((i) => i.message).join(' '))
    throw sender.failure
  }
  await sender.send(data, context)
  lastSent = sent

  const typedSince = Object.entries(fields.value).filter(
    ([name, value]) => value !== sent[name as keyof typeof sent],
  )
  fields.value = { ...blank, ...Object.fromEntries(typedSince) }
  wasEditedWhileSending.value = typedSince.length > 0
}

// With no `autoSubmit`, an agent can only fill the form in. The person presses the button.
const form = useToolForm({
  name: 'book_table',
  description:
    'Fill in the booking form with a time from find_tables. Nothing is booked until the person submits it.',
  // What the person has typed is kept when the page changes.
  blocksNavigation: false,
  authorize: isFree,
  onSubmit: (_values, context) => book(context),
})
useToolPending(() => sender.sending)

useToolContext({
  name: 'booking',
  description: 'The booking form as it stands, and what came of the person submitting it.',
  value: () => ({
    form: fields.value,
    booked: sender.receipt,
    failure: sender.failure?.message,
    warnings: sender.warnings.map(({ text }) => text),
  }),
})

// No notice outlives its booking. Mere typing leaves "Booked.", which may have only just come.
watch(fields, () => (sender.failure = undefined), { deep: true })
watch(
  () => fields.value.date && fields.value.time,
  (hasSitting) => hasSitting && (sender.receipt = undefined),
)

const fillInAgain = () => (fields.value = { ...lastSent })

defineExpose({
  choose(sitting: Pick<NewBooking, 'date' | 'time' | 'guests'>) {
    Object.assign(fields.value, sitting)
    nameInput.value?.focus()
  },
})
</script>

<template>
  <section class="card stack">
    <h2 id="booking" tabindex="-1">Your booking</h2>
    <form v-bind="form.props" class="stack" aria-labelledby="booking">
      <p v-if="form.active" class="notice agent">
        An agent filled this in. Check it, then press “Book table”.
      </p>
      <div class="fields">
        <label>
          Date
          <input
            v-model="fields.date"
            name="date"
            type="date"
            :min="today()"
            :max="lastBookableDay()"
            required
          />
        </label>
        <label>
          Time
          <select v-model="fields.time" name="time" required>
            <option value="" disabled>Choose…</option>
            <option v-for="time in sittings" :key="time">{{ time }}</option>
          </select>
        </label>
        <label>
          Guests
          <GuestsInput v-model="fields.guests" name="guests" />
        </label>
      </div>
      <div class="fields wide">
        <label>
          Name
          <input
            ref="nameInput"
            v-model="fields.name"
            name="name"
            autocomplete="name"
            maxlength="80"
            required
          />
        </label>
        <label>
          Email
          <input
            v-model="fields.email"
            name="email"
            type="email"
            autocomplete="email"
            maxlength="254"
            required
          />
        </label>
      </div>
      <label>
        Anything we should know
        <textarea v-model="fields.note" name="note" rows="2" :maxlength="maxNoteLength" />
      </label>
      <SendButton :sending="sender.sending" :sent="sender.receipt && isBlank"
        >Book table</SendButton
      >
      <BookingOutcome :fill-in-again />
      <p v-if="sender.receipt && wasEditedWhileSending" class="notice warning">
        What you typed while it was being sent is not part of it, and is still in the form.
      </p>
    </form>
    <SendWarnings :sender />
  </section>
</template>

<style scoped>
section:has([data-tool-active]) {
  border-color: var(--agent);
  box-shadow: 0 0 0 1px var(--agent);
}
</style>
