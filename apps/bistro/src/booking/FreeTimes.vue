<script setup lang="ts">
import { TableSearch } from '@toolmount/api/bistro'
import { computed, onActivated, watch } from 'vue'
import { longDate } from '../format.js'
import { useLoader } from '../state/useLoader.js'
import ErrorNotice from '../ui/ErrorNotice.vue'
import { fetchFreeTimes } from './findTimes.js'
import { useBooking } from './useBooking.js'

const { fields, sender } = useBooking()
const search = computed(() => TableSearch.safeParse(fields))
const { data, error, refresh } = useLoader(async () => {
  const asked = search.value.data
  return asked && { ...asked, times: await fetchFreeTimes(asked) }
})

/** Never the times of another day or party. */
const found = computed(() =>
  data.value?.date === fields.date && data.value.guests === fields.guests ? data.value : undefined,
)

// However a booking ends, the times that were found may no longer be free.
watch([() => fields.date, () => fields.guests, () => sender.sending], refresh, { immediate: true })
onActivated(() => data.value && refresh())
</script>

<template>
  <div class="free">
    <p role="status" class="muted small">
      <template v-if="search.error">{{ search.error.issues[0]?.message }}</template>
      <template v-else-if="found">
        {{ found.times.length ? 'Free' : 'Nothing is free' }} for {{ found.guests }} on
        {{ longDate(found.date) }}.
      </template>
      <template v-else-if="!error">Looking for free tables…</template>
    </p>
    <ErrorNotice
      v-if="error && !found"
      message="The free times could not be loaded."
      :retry="refresh"
    />
    <ul v-if="found?.times.length" aria-label="Free times">
      <li v-for="time in found.times" :key="time">
        <button type="button" :aria-pressed="time === fields.time" @click="fields.time = time">
          {{ time }}
        </button>
      </li>
    </ul>
  </div>
</template>

<style scoped>
.free {
  display: grid;
  gap: 0.5rem;
}
ul {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(3.5rem, 1fr));
  gap: 0.35rem;
}
button {
  width: 100%;
  padding: 0;
  font-size: 0.875rem;
}
[aria-pressed='true'] {
  background: var(--accent);
  color: var(--on-accent);
}
</style>
