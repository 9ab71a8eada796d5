import type { Committed } from '@toolmount/api/client'
import { ToolError, type ExecuteContext } from '@toolmount/vue'
import { computed, ref, shallowRef, watch } from 'vue'
import { ensureSession, isConnectionError, reconnects, request } from '../api.js'
import { useUnanswered } from './useUnanswered.js'

interface Options<Body> {
  path: string
  noun: string
  describe: (body: Body) => string
}

/** What the notices read. */
export interface Sender {
  receipt?: Committed<object>
  failure?: Error
  warnings: { key: string; text: string }[]
  dismiss(key: string): void
}

/** Sends orders or bookings, and keeps what the page must say about them. */
export function useSender<Body, Saved>({ path, noun, describe }: Options<Body>) {
  const unanswered = useUnanswered<Body>(path)
  const keyInFlight = ref<string>()
  const sending = computed(() => Boolean(keyInFlight.value))
  const receipt = shallowRef<Committed<Saved>>()
  const failure = shallowRef<Error>()

  const warnings = computed(() =>
    unanswered.sends.value
      .filter(({ key }) => key !== keyInFlight.value)
      .map(({ key, body, saved }) => ({
        key,
        text: saved
          ? `Your earlier ${noun} did go through: ${describe(body)}.`
          : `Your earlier ${noun} got no answer, and may have gone through: ${describe(body)}.`,
      })),
  )

  const isInDoubt = computed(() => unanswered.sends.value.some(({ saved }) => !saved))

  /** Someone who edits after a lost answer usually means to replace that send, not to add to it. */
  async function assertNoneWentThrough(signal: AbortSignal) {
    await unanswered.check(signal)
    if (!unanswered.sends.value.some(({ saved }) => saved)) return
    throw new ToolError(
      'earlier_one_saved',
      `Not sent, because the earlier ${noun} went through. To have both, press “Got it” and send this again.`,
    )
  }

  async function send(body: Body, { signal, idempotencyKey }: ExecuteContext) {
    // Toolmount gives a retry its key. This also knows a body that was typed another way.
    const earlier = unanswered.sends.value.find(
      (each) => JSON.stringify(each.body) === JSON.stringify(body),
    )
    const key = earlier?.key ?? idempotencyKey
    keyInFlight.value = key
    receipt.value = failure.value = undefined
    try {
      await ensureSession(signal)
      if (!earlier) {
        await assertNoneWentThrough(signal)
        // Noted first, since a reload can come at any moment.
        unanswered.add({ key, body })
      }
      receipt.value = await request<Committed<Saved>>(path, { body, signal, idempotencyKey: key })
      unanswered.forget(key)
      return receipt.value
    } catch (error) {
      failure.value = error as Error
      // The refusal of a retry says nothing about the send before it.
      if (!earlier && !isConnectionError(error)) unanswered.forget(key)
      throw error
    } finally {
      keyInFlight.value = undefined
    }
  }

  function dismiss(key: string) {
    unanswered.forget(key)
    failure.value = undefined
  }

  watch(reconnects, () => {
    if (!isConnectionError(failure.value)) return
    // Where there is a warning, it says more than the error did.
    if (warnings.value.length) failure.value = undefined
    else failure.value = new Error('Not sent. The connection is back: try again.')
  })

  return { sending, receipt, failure, warnings, isInDoubt, send, dismiss }
}
