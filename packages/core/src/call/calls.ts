import { runtime } from '../runtime/runtime.js'
import type { DeclaredTool } from '../runtime/types.js'
import { randomId } from '../shared/randomId.js'
import type { Arrival } from './Arrival.js'
import { Call } from './Call.js'

class Calls {
  /** The unfinished calls, by tool name. */
  readonly #active = new Map<string, Set<Call>>()
  #serial = 0
  #pageId?: string

  /** The serial of the latest call to have arrived. */
  get lastSerial(): number {
    return this.#serial
  }

  /** Returns a check for whether a call, by its id, had arrived by now. */
  arrivedSoFar(): (id: string) => boolean {
    const last = this.#serial
    return (id) => Number(id.split('-').at(-1)) <= last
  }

  arrive(details: Pick<Arrival, 'name' | 'input' | 'caller' | 'client'>): Arrival {
    const serial = ++this.#serial
    return { ...details, serial, id: `${(this.#pageId ??= randomId())}-${serial}`, at: Date.now() }
  }

  open(arrival: Arrival, declaration: DeclaredTool): Call {
    const call = new Call(arrival, declaration)
    const named = this.#active.get(arrival.name) ?? new Set()
    this.#active.set(arrival.name, named.add(call))
    call.onFinish(() => {
      named.delete(call)
      if (!named.size) this.#active.delete(arrival.name)
    })
    return call
  }

  /** The unfinished calls to one tool. */
  to(name: string): Call[] {
    return [...(this.#active.get(name) ?? [])]
  }

  byId(callId: string): Call | undefined {
    return this.all().find(({ id }) => id === callId)
  }

  all(): Call[] {
    return [...this.#active.values()].flatMap((named) => [...named])
  }
}

export const calls = /* @__PURE__ */ runtime.part('calls', () => new Calls())
