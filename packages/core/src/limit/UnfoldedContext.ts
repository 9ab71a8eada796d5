import type { HostedTool, ModelContext, ToolHandle } from '../host/ModelContext.js'
import { FIXED_NAMES, type LiveTools } from './fixedTools.js'

const isOwn = ({ source, window: owner }: ToolHandle): boolean =>
  (source ?? owner ?? window) === window

const copy = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value))

/**
 * The host as `useAvailableTools` reads it once the fixed tools have taken over. Code in the page
 * has no limits, so it goes on seeing the tools themselves, beside those of frames and other code.
 */
export class UnfoldedContext extends EventTarget implements ModelContext {
  readonly context: ModelContext
  readonly #live: LiveTools
  readonly #handles = new WeakSet<ToolHandle>()

  constructor(context: ModelContext, live: LiveTools) {
    super()
    this.context = context
    this.#live = live
    context.addEventListener?.('toolchange', () => this.announce())
  }

  announce(): void {
    this.dispatchEvent(new Event('toolchange'))
  }

  async getTools(options?: { fromOrigins?: readonly string[] }): Promise<ToolHandle[]> {
    const listed = await this.context.getTools!(options)
    const others = listed.filter((tool) => !(isOwn(tool) && FIXED_NAMES.includes(tool.name)))
    const own = [...this.#live.values()].map(({ tool }) => copy<HostedTool>(tool))
    own.forEach((handle) => this.#handles.add(handle))
    return [...own, ...others].sort((a, b) => (a.name < b.name ? -1 : 1))
  }

  async executeTool(
    handle: ToolHandle,
    input: object,
    options?: { signal?: AbortSignal },
  ): Promise<unknown> {
    if (!this.#handles.has(handle)) return this.context.executeTool!(handle, input, options)
    const tool = this.#live.get(handle.name)?.tool
    if (!tool) throw new Error(`The tool "${handle.name}" has gone.`)
    const signal = options?.signal ?? new AbortController().signal
    signal.throwIfAborted()
    const result = await tool.execute(copy(input), { signal })
    signal.throwIfAborted()
    return JSON.stringify(result)
  }
}
