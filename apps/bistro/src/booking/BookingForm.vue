<script setup lang="ts">
import {
  maxGuests,
  maxNoteLength,
  NewBooking,
  sittings,
  today,
  type Booking,
} from '@toolmount/api/bistro'
import { ToolError, useToolContext, useToolForm } from '@toolmount/vue'
import { ref, useTemplateRef } from 'vue'
import { sendOnce } from '../api.js'
import { describeBooking } from '../format.js'
import ErrorNotice from '../ui/ErrorNotice.vue'
import { useFailure } from '../ui/useFailure.js'

const emit = defineEmits<{ booked: [] }>()

const blank = () => ({ date: '', time: '', guests: 2, name: '', email: '', note: '' })
const fields = ref(blank())
const booked = ref<Booking>()
const { message: failure, track } = useFailure()
const nameInput = useTemplateRef('nameInput')

// With no `autoSubmit`, an agent can only fill the form in. The person presses the button.
const form = useToolForm({
  name: 'book_table',
  description:
    'Fill in the booking form with a time from find_tables. Nothing is booked until the person submits it.',
  onSubmit: (_values, context) =>
    track(async () => {
      booked.value = undefined
      const { data, error } = NewBooking.safeParse(fields.value)
      if (error) throw new ToolError('invalid_input', error.issues.map((i) => i.message).join(' '))
      booked.value = await sendOnce<Booking>('/bookings', data, context)
      fields.value = blank()
      emit('booked')
    }),
})

useToolContext({
  name: 'booking',
  description: 'The booking form as it stands, and what came of the person submitting it.',
  value: () => ({ form: fields.value, booked: booked.value, failure: failure.value }),
})

defineExpose({
  choose(sitting: Pick<NewBooking, 'date' | 'time' | 'guests'>) {
    Object.assign(fields.value, sitting)
    nameInput.value?.focus()
  },
})
</script>

<template>
  <form v-bind="form.props" class="card stack" aria-labelledby="booking">
    <h2 id="booking">Your booking</h2>
    <p v-if="form.active" class="notice agent">
      An agent filled this in. Check it, then press “Book table”.
    </p>
    <div class="fields">
      <label>
        Date <input v-model="fields.date" name="date" type="date" :min="today()" required />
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
        <input
          v-model="fields.guests"
          name="guests"
          type="number"
          min="1"
          :max="maxGuests"
          required
        />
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
        <input v-model="fields.email" name="email" type="email" autocomplete="email" required />
      </label>
    </div>
    <label>
      Anything we should know
      <textarea v-model="fields.note" name="note" rows="2" :maxlength="maxNoteLength" />
    </label>
    <ErrorNotice :message="failure" />
    <button class="primary">Book table</button>
    <div role="status">
      <p v-if="booked" class="notice">
        <strong>Booked.</strong> {{ describeBooking(booked) }}, in the name of {{ booked.name }}.
      </p>
    </div>
  </form>
</template>

<style scoped>
[data-tool-active] {
  border-color: var(--agent);
  box-shadow: 0 0 0 1px var(--agent);
}
[role='status']:empty {
  position: absolute;
}
</style>
