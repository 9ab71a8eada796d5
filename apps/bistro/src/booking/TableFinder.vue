<script setup lang="ts">
import { maxGuests, sittings, TableSearch, today } from '@toolmount/api/bistro'
import { ToolError, useTool } from '@toolmount/vue'
import { reactive, shallowRef } from 'vue'
import * as z from 'zod'
import { request } from '../api.js'
import { longDate } from '../format.js'
import ErrorNotice from '../ui/ErrorNotice.vue'
import { shownOnScreen, useFailure } from '../ui/useFailure.js'
import { parseTimeRange } from './parseTimeRange.js'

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

const fields = reactive({ date: today(), guests: 2, timeRange: '' })
const found = shallowRef<TableSearch & { times: string[] }>()
const { message: failure, track } = useFailure()
let latestSearch: object | undefined

function findTables(search: z.infer<typeof Search>, signal?: AbortSignal) {
  const { date, guests, timeRange } = search
  latestSearch = search
  found.value = undefined
  return track(async () => {
    const range = parseTimeRange(timeRange)
    if ('problem' in range) throw new ToolError('invalid_input', range.problem)
    const query = new URLSearchParams({ date, guests: String(guests) })
    const free = await request<string[]>(`/free-times?${query}`, { signal })
    const times = free.filter((time) => time >= range.from && time <= range.to)
    if (latestSearch === search) found.value = { date, guests, times }
    return { date, guests, ...range, times, ...(!times.length && { otherTimesThatDay: free }) }
  })
}

useTool({
  name: 'find_tables',
  description: `Find the times at which a table is free, and show them. Sittings start from ${sittings[0]} to ${sittings.at(-1)}. Then fill in book_table.`,
  effect: 'read',
  inputSchema: Search,
  execute(search, { signal }) {
    Object.assign(fields, search)
    return findTables(search, signal)
  },
})

defineExpose({ clear: () => (found.value = undefined) })
</script>

<template>
  <section class="card stack" aria-labelledby="finder">
    <h2 id="finder">Find a time</h2>
    <form class="fields" @submit.prevent="findTables({ ...fields }).catch(shownOnScreen)">
      <label>Day <input v-model="fields.date" type="date" :min="today()" required /></label>
      <label>
        Party of <input v-model="fields.guests" type="number" min="1" :max="maxGuests" required />
      </label>
      <label>
        When <input v-model="fields.timeRange" maxlength="100" placeholder="7-9pm, lunch…" />
      </label>
      <button>Find tables</button>
    </form>
    <ErrorNotice :message="failure" />
    <p role="status" class="muted small">
      <template v-if="found">
        {{ found.times.length ? 'Free' : 'Nothing is free at that time' }} for {{ found.guests }} on
        {{ longDate(found.date) }}.
      </template>
      <template v-else>We seat guests from {{ sittings[0] }} to {{ sittings.at(-1) }}.</template>
    </p>
    <ul v-if="found?.times.length" class="times" aria-label="Free times">
      <li v-for="time in found.times" :key="time">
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
