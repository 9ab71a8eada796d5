import type { CommitStatus, Committed } from '@toolmount/api/client'
import { ToolError, type ExecuteContext } from '@toolmount/vue'
import { computed, reactive, ref, shallowRef, watch } from 'vue'
import { ensureSession, isConnectionError, reconnects, request } from '../api.js'
import { useStored } from '../state/useStored.js'

interface Options<Body, Saved> {
  noun: 'order' | 'booking'
  describe: (body: Body) => string
  announce: (saved: Saved) => string
  /** Takes what was saved out of its form, however late that becomes known. */
  onSaved: (body: Body) => void
}

/** A send whose answer never came. */
interface Unanswered<Body> {
  key: string
  body: Body
  /** The server has since said that it went through. */
  saved?: boolean
  /** The guest has closed its warning. That ends no doubt. */
  dismissed?: boolean
}

export type Sender = Omit<ReturnType<typeof useSender<never, object>>, 'send'>

/**
 * Sends orders or bookings, and keeps what the page must say about them. Toolmount's keys make an
 * unchanged retry safe. This covers the guest who changes something first, or reloads.
 */
export function useSender<Body, Saved>(options: Options<Body, Saved>) {
  const { noun, describe, announce, onSaved } = options
  const stored = useStored(`bistro.unanswered/${noun}s`, { sends: [] as Unanswered<Body>[] })
  const find = (key: string) => stored.value.sends.find((each) => each.key === key)
  const forget = (key: string) =>
    (stored.value.sends = stored.value.sends.filter((each) => each.key !== key))

  const keyInFlight = ref<string>()
  const receipt = shallowRef<Committed<Saved>>()
  const failure = shallowRef<Error>()
  const shown = computed(() =>
    stored.value.sends.filter(({ key, dismissed }) => !dismissed && key !== keyInFlight.value),
  )

  /** Asks the server what became of each. One that is not there may still be on its way. */
  async function check(exceptKey = keyInFlight.value) {
    for (const send of stored.value.sends.filter(({ key, saved }) => !saved && key !== exceptKey)) {
      const { saved } = await request<CommitStatus<Saved>>(`/commits/${send.key}`)
      if (!saved || find(send.key) !== send || send.saved) continue
      Object.assign(send, { saved: true, dismissed: false })
      failure.value = undefined
      onSaved(send.body)
    }
  }

  async function send(body: Body, { signal, idempotencyKey }: ExecuteContext) {
    // Toolmount never heard that an earlier one went through, so it gives a second one that key.
    let key = idempotencyKey
    while (find(key)?.saved) key += '+'
    const earlier = find(key)
    const isUnchanged = JSON.stringify(earlier?.body) === JSON.stringify(body)
    keyInFlight.value = key
    receipt.value = failure.value = undefined
    try {
      await ensureSession(signal)
      // Someone who edits after a lost answer usually means to replace that send, not to add to it.
      await check(isUnchanged ? key : '')
      const saved = stored.value.sends.find(({ saved, dismissed }) => saved && !dismissed)
      if (saved) {
        throw new ToolError(
          'earlier_one_saved',
          `Not sent, because the earlier ${noun} went through (${describe(saved.body)}). A second one can be sent after “Got it”.`,
        )
      }
      // Noted first, since a reload can come at any moment.
      forget(key)
      stored.value.sends.push({ key, body })
      receipt.value = await request<Committed<Saved>>(`/${noun}s`, {
        body,
        signal,
        idempotencyKey: key,
      })
      forget(key)
      onSaved(body)
      return receipt.value
    } catch (error) {
      // A send with no answer has its warning, so it needs no error too.
      const isUnanswered = error instanceof ToolError && error.code === 'outcome_unknown'
      if (!isUnanswered) failure.value = error as Error
      // The refusal of a retry says nothing about the send before it.
      if (!earlier && !isConnectionError(error)) forget(key)
      throw error
    } finally {
      keyInFlight.value = undefined
    }
  }

  // If the check fails, the warning simply stays.
  watch(reconnects, () => check().catch(() => {}), { immediate: true })
  watch(reconnects, () => {
    if (!isConnectionError(failure.value)) return
    // Where there is a warning, it says more than the error did.
    if (shown.value.length) failure.value = undefined
    else failure.value = new Error('Not sent. The connection is back: try again.')
  })

  return reactive({
    noun,
    send,
    check: () => check(),
    sending: computed(() => Boolean(keyInFlight.value)),
    receipt,
    failure,
    announcement: computed(() => receipt.value && announce(receipt.value)),
    warnings: computed(() =>
      shown.value.map(({ key, body, saved }) => ({
        key,
        saved,
        text: saved
          ? `Your earlier ${noun} did go through: ${describe(body)}.`
          : `Your earlier ${noun} got no answer, and may have gone through: ${describe(body)}. Sending it again unchanged is safe.`,
      })),
    ),
    dismiss(key: string) {
      find(key)!.dismissed = true
      failure.value = undefined
    },
  })
}
