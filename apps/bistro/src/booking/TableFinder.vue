<script setup lang="ts">
import { lastBookableDay, sittings, TableSearch, today } from '@toolmount/api/bistro'
import { useTool, useToolPending } from '@toolmount/vue'
import { computed, watch } from 'vue'
import * as z from 'zod'
import { longDate } from '../format.js'
import { useLoader } from '../state/useLoader.js'
import { useStored } from '../state/useStored.js'
import ErrorNotice from '../ui/ErrorNotice.vue'
import { findTimes } from './findTimes.js'
import GuestsInput from './GuestsInput.vue'
import { useBookingSender } from './useBookingSender.js'

const emit = defineEmits<{ choose: [sitting: TableSearch & { time: string }] }>()

const Search = TableSearch.extend({
  timeRange: z
    .string()
    .max(100)
    .default('')
    .describe(
      'In the words of the person: "11:00-15:00", "7-9pm", "lunch". Omit for the whole day.',
    ),
})

const fields = useStored('bistro.tableSearch', { date: today(), guests: 2, timeRange: '' })
const {
  data: found,
  error,
  loading,
  load,
  refresh,
} = useLoader(() => {
  found.value = undefined
  return findTimes(fields.value)
})
const offered = computed(() => found.value?.nearestTimes ?? found.value?.times ?? [])
useToolPending(loading)

// However a booking ends, the times that were found may no longer be free.
const sender = useBookingSender()
watch(
  () => sender.sending,
  (sending) => sending || (found.value = undefined),
)

useTool({
  name: 'find_tables',
  description: `Find the times at which a table is free, and show them. Sittings start from ${sittings[0]} to ${sittings.at(-1)}. Then fill in book_table.`,
  effect: 'read',
  inputSchema: Search,
  execute(search) {
    fields.value = search
    return load()
  },
})
</script>

<template>
  <section class="card stack" aria-labelledby="finder">
    <h2 id="finder">Find a time</h2>
    <form class="fields" @submit.prevent="refresh">
      <label>
        Day
        <input v-model="fields.date" type="date" :min="today()" :max="lastBookableDay()" required />
      </label>
      <label> Party of <GuestsInput v-model="fields.guests" /> </label>
      <label>
        When <input v-model="fields.timeRange" maxlength="100" placeholder="7-9pm, lunch…" />
      </label>
      <button>Find tables</button>
    </form>
    <ErrorNotice :message="error?.message" />
    <p role="status" class="muted small">
      <template v-if="found">
        {{ found.times.length ? 'Free' : 'Nothing is free at that time' }} for {{ found.guests }} on
        {{ longDate(found.date) }}.
        {{ found.nearestTimes?.length ? 'These times are nearest:' : '' }}
      </template>
      <template v-else-if="loading">Looking…</template>
      <template v-else>We seat guests from {{ sittings[0] }} to {{ sittings.at(-1) }}.</template>
    </p>
    <ul v-if="found && offered.length" class="times" aria-label="Free times">
      <li v-for="time in offered" :key="time">
        <button
          type="button"
          @click="emit('choose', { date: found.date, guests: found.guests, time })"
        >
          {{ time }}
        </button>
      </li>
    </ul>
  </section>
</template>

<style scoped>
.times {
  display: flex;
  flex-wrap: wrap;
  gap: 0.5rem;
}
</style>
