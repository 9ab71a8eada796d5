import type { ToolDescriptor } from '../definition/tool.js'
import { attachHost, type Host } from '../host/attachHost.js'
import * as callFlow from '../host/callFlow.js'
import type { HostedTool } from '../host/ModelContext.js'
import { waitForHosts } from '../page/PageWatch.js'
import { timeLimit } from '../page/clock.js'
import { waitWhile, yieldToRender } from '../page/wait.js'
import { downloads } from '../runtime/downloads.js'
import { runtime } from '../runtime/runtime.js'

/** A download that has stalled must not keep the other tools from an agent for good. */
const DOWNLOAD_WAIT_MS = 10_000

interface ConnectionOptions extends Pick<Host, 'registry' | 'passive'> {
  /** The agent can neither see nor call such a tool. */
  leavesOut?(tool: ToolDescriptor): boolean
  /** A tool came, went or changed. */
  onChange?(): void
  /** Awaited before each wait for the page. */
  beforeSettle?(): Promise<void>
}

/** What crosses between an agent and the page is JSON, as it is with a browser's host. */
export const throughJson = <T>(value: T): T => JSON.parse(JSON.stringify(value))

/** How an agent inside the page reaches its tools: as one more host, by the same call flow. */
export class AgentConnection {
  readonly #options: ConnectionOptions
  readonly #tools = new Map<string, HostedTool>()
  readonly #pending = new Map<AbortController, Promise<unknown>>()
  readonly #detach: () => void
  #isClosed = false

  constructor(options: ConnectionOptions) {
    const { registry, passive } = (this.#options = options)
    const host: Host = {
      agent: 'inPage',
      registry,
      passive,
      register: (tool, signal) => {
        if (options.leavesOut?.(tool)) return
        this.#tools.set(tool.name, tool)
        options.onChange?.()
        signal.addEventListener('abort', () => {
          this.#tools.delete(tool.name)
          options.onChange?.()
        })
      },
    }
    this.#detach = attachHost(host, callFlow)
  }

  /** By their declared names. */
  get tools(): ReadonlyMap<string, HostedTool> {
    return this.#tools
  }

  /** The calls that have yet to answer. */
  get pending(): Promise<unknown>[] {
    return [...this.#pending.values()]
  }

  get isClosed(): boolean {
    return this.#isClosed
  }

  /** Lets the renders that are due finish, so that `tools` matches the screen. */
  async settle(): Promise<void> {
    await this.#options.beforeSettle?.()
    await yieldToRender()
    runtime.reconciler.flushAll()
    const isOver = timeLimit(DOWNLOAD_WAIT_MS)
    await waitWhile(() => downloads.size > 0 && !isOver())
    await waitForHosts()
  }

  /** Copies of the descriptors, once the page has settled, sorted by name. */
  async list(): Promise<ToolDescriptor[]> {
    await this.settle()
    return throughJson([...this.#tools.values()]).sort((a, b) => (a.name < b.name ? -1 : 1))
  }

  /** A tool that `lookUp` misses may be one render away, so it is then asked again. */
  async find(lookUp: () => HostedTool | undefined): Promise<HostedTool | undefined> {
    // No longer a wait than for Vue's next tick: a test may be about to advance its fake timers.
    await Promise.resolve()
    runtime.reconciler.flushAll()
    if (!lookUp() && !this.#isClosed) await this.settle()
    return lookUp()
  }

  /** Runs one call. The signal that it is given aborts with `signal`, and on `close`. */
  async run<T>(call: (signal: AbortSignal) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const controller = new AbortController()
    const abort = (): void => controller.abort()
    if (signal?.aborted) abort()
    signal?.addEventListener('abort', abort)
    const result = call(controller.signal)
    this.#pending.set(controller, result)
    try {
      return await result
    } finally {
      this.#pending.delete(controller)
      signal?.removeEventListener('abort', abort)
    }
  }

  close(): void {
    this.#isClosed = true
    this.#pending.forEach((_, controller) => controller.abort())
    this.#detach()
  }
}
