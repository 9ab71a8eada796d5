import { nextTask } from '../page/clock.js'
import { runtime } from '../runtime/runtime.js'
import type { Host } from './attachHost.js'
import type { ListSize } from './listLimit.js'
import type { HostedTool } from './ModelContext.js'

/** The size in UTF-8 of a list of descriptors, as JSON. */
export const bytesOf = (tools: HostedTool[]): number =>
  tools.length && new Blob([JSON.stringify(tools)]).size

interface Scheduler {
  postTask(task: () => void, options: { priority: string }): Promise<void>
}

/** Where it can, it goes ahead of the tasks that are waiting, lest two of them count as one. */
function afterThisTask(): Promise<void> {
  const { scheduler } = globalThis as { scheduler?: Scheduler }
  return scheduler?.postTask(() => {}, { priority: 'user-blocking' }) ?? nextTask()
}

/** Measures the list that a host is given, as hosts with limits are reported to. */
export class ListMeter {
  readonly #tools = new Set<HostedTool>()
  readonly #onChange?: () => void
  #touches = 0
  #touch?: Promise<void>
  #bytes?: number

  /** `onChange` is called after each task in which the list was touched. */
  constructor(onChange?: () => void) {
    this.#onChange = onChange
  }

  get size(): ListSize {
    return {
      changes: Math.max(0, this.#touches - 1),
      tools: this.#tools.size,
      bytes: (this.#bytes ??= bytesOf([...this.#tools])),
    }
  }

  watch(host: Host): Host {
    return {
      ...host,
      countsChanges: true,
      register: (tool, signal) => {
        this.#tools.add(tool)
        this.#count()
        signal.addEventListener('abort', () => {
          this.#tools.delete(tool)
          this.#count()
        })
        return host.register(tool, signal)
      },
    }
  }

  #count(): void {
    this.#bytes = undefined
    if (this.#touch) return
    this.#touches++
    this.#touch = afterThisTask().then(() => {
      this.#touch = undefined
      this.#onChange?.()
    })
  }
}

/** The browser's own list, since the page was loaded. */
export const browserList = /* @__PURE__ */ runtime.part('browserList', () => new ListMeter())
