import { runtime } from '../runtime/runtime.js'
import type { DeclaredTool, RegistryState } from '../runtime/types.js'
import { ToolError } from '../shared/ToolError.js'
import type { Call } from './Call.js'

const MAX_WAITING = 100

interface Queue {
  generation: number
  last: Promise<void>
  length: number
}

class Limits {
  /** For each name, when its recent calls stop counting. By name, so a remount resets nothing. */
  #rateWindows = new WeakMap<RegistryState, Map<string, number[]>>()
  readonly #queues = new WeakMap<DeclaredTool, Queue>()

  checkRate({ tool, registry, arrival }: Call): void {
    const limit = tool.rateLimit ?? registry.options.rateLimit
    if (!limit) return
    const now = Date.now()
    const byName = this.#rateWindows.get(registry) ?? new Map<string, number[]>()
    this.#rateWindows.set(registry, byName)
    for (const [name, ends] of byName) if (ends.at(-1)! <= now) byName.delete(name)

    const ends = (byName.get(arrival.name) ?? []).filter((end) => end > now)
    if (ends.length >= limit.calls) {
      const retryAfterMs = (ends[0] ?? now + limit.perMs) - now
      const message = `Too many calls: try again in ${Math.ceil(retryAfterMs / 1000)} s.`
      throw new ToolError('rate_limited', message, { retryAfterMs })
    }
    byName.set(arrival.name, [...ends, now + limit.perMs])
  }

  forgetRates(): void {
    this.#rateWindows = new WeakMap()
  }

  /** Waits until the tool's earlier calls have answered, so that this one sees their render. */
  async takeTurn(call: Call): Promise<void> {
    const queue = this.#queueOf(call.declaration)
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
    runtime.reconciler.flushAll()
    call.checkpoint()
  }

  /** A handler left over from another account or page holds up nobody. */
  #queueOf(declaration: DeclaredTool): Queue {
    const { generation } = declaration
    if (this.#queues.get(declaration)?.generation !== generation) {
      this.#queues.set(declaration, { generation, last: Promise.resolve(), length: 0 })
    }
    return this.#queues.get(declaration)!
  }
}

export const limits = /* @__PURE__ */ runtime.part('limits', () => new Limits())
