<script setup lang="ts">
import { usePageAgent } from '@toolmount/vue'
import { computed, nextTick, reactive, ref, useTemplateRef } from 'vue'
import { createScript, type Call } from './script'

const emit = defineEmits<{ request: []; restart: [] }>()

const agent = usePageAgent()
const script = createScript()
const stepsDone = ref(0)
const step = computed(() => script[stepsDone.value])
const isRunning = ref(false)
const lines = reactive([{ from: 'agent', text: 'Press the request below, and watch the page.' }])
const log = useTemplateRef('log')

async function say(from: 'person' | 'agent' | 'call', text: string) {
  lines.push({ from, text })
  await nextTick()
  log.value?.scrollTo({ top: log.value.scrollHeight })
}

const call: Call = async (name, input = {}) => {
  void say('call', name)
  const answer = (await agent.call(name, input)) as Awaited<ReturnType<Call>> & {
    ok?: boolean
    code?: string
    error?: string
  }
  if (answer.ok === false) throw new Error(`The page answered “${answer.code}”: ${answer.error}`)
  return answer
}

async function send() {
  if (isRunning.value) return
  if (!step.value) return emit('restart')
  emit('request')
  isRunning.value = true
  void say('person', step.value.request)
  try {
    void say('agent', await step.value.run(call))
    stepsDone.value++
  } catch (error) {
    void say('agent', (error as Error).message)
  } finally {
    isRunning.value = false
  }
}
</script>

<template>
  <div class="agent">
    <h3>Scripted agent</h3>
    <div ref="log" class="log" role="log" aria-label="Conversation" tabindex="0">
      <p v-for="({ from, text }, index) in lines" :key="index" :class="`from-${from}`">
        {{ text }}
      </p>
    </div>
    <!-- Not `disabled`, which would take the focus away. -->
    <button type="button" class="primary" :aria-disabled="isRunning" @click="send">
      {{ step ? `${stepsDone + 1}. ${step.request}` : 'Start again' }}
    </button>
  </div>
</template>
