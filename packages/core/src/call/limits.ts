import type { Declaration } from '../declare/Declaration.js'
import { flushAll } from '../declare/reconcile.js'
import type { RegistryState } from '../registry.js'
import { ToolError } from '../ToolError.js'
import type { Call } from './Call.js'

const MAX_WAITING = 100

interface Queue {
  life?: number
  last: Promise<void>
  length: number
}

/** For each name, when its recent calls stop counting. By name, so a remount resets nothing. */
export const rateWindows = /* @__PURE__ */ new WeakMap<RegistryState, Map<string, number[]>>()
const queues = /* @__PURE__ */ new WeakMap<Declaration, Queue>()

export function checkRate({ tool, registry, arrival }: Call): void {
  const limit = tool.rateLimit ?? registry.options.rateLimit
  if (!limit || arrival.byPerson) return
  const now = Date.now()
  const byName = rateWindows.get(registry) ?? new Map<string, number[]>()
  rateWindows.set(registry, byName)
  for (const [name, ends] of byName) if (ends.at(-1)! <= now) byName.delete(name)

  const ends = (byName.get(arrival.name) ?? []).filter((end) => end > now)
  if (ends.length >= limit.calls) {
    const retryAfterMs = (ends[0] ?? now + limit.perMs) - now
    const message = `Too many calls: try again in ${Math.ceil(retryAfterMs / 1000)} s.`
    throw new ToolError('rate_limited', message, { retryAfterMs })
  }
  byName.set(arrival.name, [...ends, now + limit.perMs])
}

/** Waits until the tool's earlier calls have answered, so that this one sees their render. */
export async function takeTurn(call: Call): Promise<void> {
  const { life } = call.arrival
  const known = queues.get(call.declaration)
  // A handler left over from another account or page holds up nobody.
  const queue = known && known.life === life ? known : { life, last: Promise.resolve(), length: 0 }
  queues.set(call.declaration, queue)
  // One of those in the queue is running, not waiting.
  if (queue.length > MAX_WAITING) {
    throw new ToolError(
      'busy',
      `${MAX_WAITING} calls are waiting: try again when they have answered.`,
    )
  }
  const turn = queue.last
  const answered = new Promise<void>((resolve) =>
    call.onAnswer(() => {
      queue.length--
      resolve()
    }),
  )
  queue.length++
  queue.last = turn.then(() => answered)
  await call.wait(turn)
  flushAll()
  call.checkpoint()
}
