import type { CommitStatus } from '@toolmount/api/client'
import { computed, watch } from 'vue'
import { reconnects, request } from '../api.js'
import { useStored } from '../state/useStored.js'

export interface UnansweredSend<Body> {
  key: string
  body: Body
  /** The server has since said that it went through. */
  saved?: boolean
}

/**
 * The sends to `path` whose answer never came. A draft's `unresolved` ends with the page load and a
 * form has none, but the guest must be warned after a reload too.
 */
export function useUnanswered<Body>(path: string) {
  const stored = useStored(`bistro.unanswered${path}`, { sends: [] as UnansweredSend<Body>[] })
  const sends = computed(() => stored.value.sends)

  const add = (send: UnansweredSend<Body>) => stored.value.sends.push(send)
  const forget = (key: string) => (stored.value.sends = sends.value.filter((s) => s.key !== key))

  /** Asks the server what became of each. One that is not there may still be on its way. */
  async function check(signal?: AbortSignal) {
    for (const send of sends.value.filter(({ saved }) => !saved)) {
      const { saved } = await request<CommitStatus<object>>(`/commits/${send.key}`, { signal })
      if (saved) send.saved = true
    }
  }

  // Version 0.1 kept one item for each send, with the body in its name.
  const oldPrefix = `bistro.unanswered:${path}:`
  for (const [item, key] of Object.entries(sessionStorage)) {
    if (!item.startsWith(oldPrefix)) continue
    add({ key, body: JSON.parse(item.slice(oldPrefix.length)) })
    sessionStorage.removeItem(item)
  }

  // If the check fails, the warning simply stays.
  watch(reconnects, () => check().catch(() => {}), { immediate: true })

  return { sends, add, forget, check }
}
