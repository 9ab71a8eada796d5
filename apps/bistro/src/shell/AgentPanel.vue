<script setup lang="ts">
import { diagnoseWebMCP, useAvailableTools, useToolActivity } from '@toolmount/vue'
import { computed } from 'vue'

const tools = useAvailableTools()
const [problem] = diagnoseWebMCP().problems
const activity = useToolActivity()

const effects = { read: 'looks only', draft: 'you can undo', commit: 'needs your yes' }
const namesWith = (effect: string) =>
  tools.value.flatMap((tool) => (tool.effect === effect ? tool.name : [])).sort()

const calls = computed(() =>
  activity.value
    .flatMap((event) => (event.type === 'call' && !event.byPerson ? event : []))
    .reverse(),
)
const latestCalls = computed(() => calls.value.slice(0, 6))
</script>

<template>
  <details>
    <summary>For your agent: this site has WebMCP tools</summary>
    <div class="card stack">
      <p v-if="problem && !tools.length" class="muted">
        {{ problem.message }} The bistro works without it, and the inspector lists its tools.
      </p>
      <dl v-else class="stack">
        <div v-for="(promise, effect) in effects" :key="effect" class="effect">
          <dt>
            <strong class="capitalize">{{ effect }}</strong>
            <small class="muted">{{ promise }}</small>
          </dt>
          <dd>
            <ul :aria-label="`${effect} tools`">
              <li v-for="name in namesWith(effect)" :key="name">
                <code>{{ name }}</code>
              </li>
            </ul>
            <span v-if="!namesWith(effect).length" class="muted">None just now</span>
          </dd>
        </div>
      </dl>
      <strong id="activity">What it did</strong>
      <ol v-if="latestCalls.length" aria-labelledby="activity">
        <li v-for="{ callId, tool, outcome } in latestCalls" :key="callId" class="call">
          <code>{{ tool }}</code>
          <span :class="outcome === 'ok' ? 'done' : 'refused'">{{
            outcome.replaceAll('_', ' ')
          }}</span>
        </li>
      </ol>
      <p v-else class="muted">
        Nothing so far. No agent? Press “Toolmount” and call the tools yourself.
      </p>
      <p v-if="calls.length > latestCalls.length" class="muted">
        These are its latest {{ latestCalls.length }} calls.
      </p>
    </div>
  </details>
</template>

<style scoped>
.card {
  max-width: 30rem;
  margin-top: 0.6rem;
}
summary {
  width: fit-content;
  padding-block: 0.3rem;
}
.effect {
  display: grid;
  grid-template-columns: 6rem 1fr;
  gap: 0.5rem;
}
small {
  display: block;
}
ul {
  display: flex;
  flex-wrap: wrap;
  gap: 0.3rem;
}
code {
  font:
    0.78rem/1.9 ui-monospace,
    'DejaVu Sans Mono',
    monospace;
}
ul li {
  padding: 0 0.45rem;
  border-radius: 6px;
  background: var(--tint);
}
.call {
  display: flex;
  justify-content: space-between;
}
.done {
  color: var(--good);
}
.refused {
  color: var(--accent);
}
</style>
