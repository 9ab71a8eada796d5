<script setup lang="ts">
import {
  lastBookableDay,
  maxGuests,
  maxNoteLength,
  NewBooking,
  sittings,
  today,
} from '@toolmount/api/bistro'
import { ToolError, useTool, useToolContext, useToolForm, useToolPending } from '@toolmount/vue'
import { ref, watch } from 'vue'
import SendButton from '../send/SendButton.vue'
import SendOutcome from '../send/SendOutcome.vue'
import AgentChanges from '../ui/AgentChanges.vue'
import { vMark } from '../ui/directives.js'
import PageHeading from '../ui/PageHeading.vue'
import { assertFree, findTimes, TimeSearch } from './findTimes.js'
import FreeTimes from './FreeTimes.vue'
import { useBooking } from './useBooking.js'

const { fields, sender } = useBooking()
const wasEditedWhileSending = ref(false)

useTool({
  name: 'find_tables',
  description: `Find the times at which a table is free. Sittings start from ${sittings[0]} to ${sittings.at(-1)}. Then fill in book_table.`,
  effect: 'read',
  inputSchema: TimeSearch,
  execute: findTimes,
})

// With no `autoSubmit`, an agent can only fill the form in. The person presses the button.
const form = useToolForm({
  name: 'book_table',
  description:
    'Fill in the booking form with a time from find_tables. Nothing is booked until the person submits it.',
  // What the person has typed is kept when the page changes.
  blocksNavigation: false,
  authorize: (values) => assertFree({ ...fields, ...values }),
  onSubmit(_values, context) {
    const { data, error } = NewBooking.safeParse(fields)
    wasEditedWhileSending.value = false
    if (data) return sender.send(data, context)
    sender.failure = new ToolError('invalid_input', error.issues.map((i) => i.message).join(' '))
    throw sender.failure
  },
})
useToolPending(() => sender.sending)

useToolContext({
  name: 'booking',
  description: 'The booking form as it stands, and what came of the person submitting it.',
  value: () => ({
    form: fields,
    booked: sender.receipt,
    failure: sender.failure?.message,
    warnings: sender.warnings.map(({ text }) => text),
  }),
})

function onInput() {
  if (sender.sending) wasEditedWhileSending.value = true
  sender.failure = undefined
}

// Mere typing leaves "Booked.", which may have only just come. Another time ends it.
watch(
  () => fields.time,
  (time) => time && (sender.receipt = sender.failure = undefined),
)

// A wheel that is meant to scroll the page steps a number field that has the focus.
const letGo = (event: WheelEvent) => (event.target as HTMLElement).blur()
</script>

<template>
  <PageHeading title="Book a table">The table is yours for an hour and a half.</PageHeading>
  <form
    v-mark="form.changes"
    v-bind="form.props"
    class="card stack"
    aria-label="Your booking"
    @input="onInput"
  >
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
        Guests
        <input
          v-model="fields.guests"
          name="guests"
          type="number"
          min="1"
          :max="maxGuests"
          required
          @wheel.passive="letGo"
        />
      </label>
      <label>
        Time
        <select v-model="fields.time" name="time" required>
          <option value="" disabled>Choose…</option>
          <option v-for="time in sittings" :key="time">{{ time }}</option>
        </select>
      </label>
    </div>
    <FreeTimes />
    <div class="fields wide">
      <label>
        Name
        <input v-model="fields.name" name="name" autocomplete="name" maxlength="80" required />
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
    <SendButton :sending="sender.sending" :sent="sender.receipt && !fields.time">
      Book table
    </SendButton>
    <AgentChanges v-if="!sender.sending" :form />
    <SendOutcome :sender />
    <p v-if="sender.receipt && wasEditedWhileSending" class="notice warning">
      What you typed while it was being sent is not part of it, and is still in the form.
    </p>
  </form>
</template>

<style scoped>
@media (max-width: 520px) {
  .fields:first-child {
    grid-template-columns: 1fr 1fr;
  }
  .fields:first-child > :first-child {
    grid-column: 1 / -1;
  }
}
</style>
