import { toFailure } from '../call/failure.js'
import { checkSize } from '../call/input.js'
import { names } from '../declare/names.js'
import { hasEnded, place } from '../declare/place.js'
import type { Mountable } from '../definition/binding.js'
import type { Registry } from '../definition/registry.js'
import { effectOf } from '../definition/tool.js'
import type { HostedTool } from '../host/ModelContext.js'
import type { DeclaredTool, Placement } from '../runtime/types.js'
import { parseExactJson } from '../schema/repair.js'
import { createEmitter } from '../shared/createEmitter.js'
import { fingerprint } from '../shared/fingerprint.js'
import type { Failure } from '../shared/types.js'
import { AgentConnection, throughJson } from './AgentConnection.js'
import { fromProviderInput, toolAlias, toProviderSchema } from './forProviders.js'
import type { PageAgent, PageAgentOptions, PageCallOptions, PageTool } from './types.js'

const MAX_EARLIER_CALLS = 1000

const NO_PAGE: Failure = {
  ok: false,
  code: 'unavailable',
  error: 'This agent is not connected to a page.',
}

const CANCELLED: Failure = { ok: false, code: 'cancelled', error: 'The call was cancelled.' }

/** A draft or commit that came with an id, and so may be delivered again. */
interface EarlierCall {
  answer: Promise<unknown>
  declaration: DeclaredTool
  /** Where its tool stood when it arrived. */
  placement: Placement
}

/** With no route parameters, only the path can tell two records apart. */
const isOnSameRecord = ({ placement: before }: EarlierCall, now: DeclaredTool): boolean =>
  now.mountedAt > 0 &&
  !hasEnded(before, now.placement) &&
  (Object.keys(before.params).length > 0 || before.location === place({}, now.owner.scope).location)

/** A declared name outranks an alias that happens to be spelled the same. */
const toolNamed = ({ tools }: AgentConnection, name: string): HostedTool | undefined =>
  tools.get(name) ?? [...tools.values()].find((tool) => toolAlias(tool.name) === name)

function noSuchTool(connection: AgentConnection): Failure & { tools: string[] } {
  const tools = [...connection.tools.keys()].map(toolAlias).sort()
  const others = tools.length ? `Its tools are now: ${tools.join(', ')}.` : 'It has none now.'
  return { ok: false, code: 'unavailable', error: `The page has no such tool. ${others}`, tools }
}

/** Providers give arguments as JSON text, which is empty for a tool that takes none. */
function parseArguments(text: string): unknown {
  // The call flow says what is wrong with text that cannot be read.
  return parseExactJson(text.trim() || '{}') ?? text
}

/** A copy, so that the caller's later changes do not reach the call. */
function readInput(given: unknown): unknown {
  const input = typeof given === 'string' ? parseArguments(given) : (given ?? {})
  checkSize(input)
  return typeof input === 'object' ? throughJson(input) : input
}

/** It connects on first use, so making one does nothing, in a render or on a server. */
class Agent implements PageAgent, Mountable<PageAgentOptions> {
  readonly #changes = createEmitter()
  /** By id, name and input, oldest first. */
  readonly #earlierCalls = new Map<string, EarlierCall>()
  #registry?: Registry
  #connection?: AgentConnection
  /** It has had a subscriber, for whose sake it connects again without being asked. */
  #isFollowed = false
  #isChangeDue = false
  #isUnmounted = false
  #isDisposed = false

  constructor({ registry }: PageAgentOptions = {}) {
    this.#registry = registry
  }

  readonly list = async (): Promise<PageTool[]> => {
    const connection = this.#connect()
    if (!connection) return []
    return (await connection.list()).flatMap(({ exposedTo, ...tool }) => {
      const name = toolAlias(tool.name)
      const owner = names.get(tool.name)?.owner
      if (!owner || toolNamed(connection, name)?.name !== tool.name) return []
      const inputSchema = toProviderSchema(tool.inputSchema)
      return { ...tool, name, inputSchema, effect: effectOf(owner.tool) }
    })
  }

  readonly call = async (
    name: string,
    input?: unknown,
    options?: PageCallOptions,
  ): Promise<unknown> => {
    try {
      return throughJson(await this.#callOnce(String(name), readInput(input), options))
    } catch (thrown) {
      return toFailure(thrown, {})
    }
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#isFollowed = true
    this.#connect()
    return this.#changes.subscribe(listener)
  }

  readonly dispose = (): void => {
    this.#isDisposed = true
    this.#earlierCalls.clear()
    this.#disconnect()
  }

  update({ registry }: PageAgentOptions): void {
    if (registry === this.#registry) return
    this.#registry = registry
    this.#disconnect()
    if (this.#isFollowed) this.#connect()
  }

  mount(): void {
    this.#isUnmounted = false
    if (this.#isFollowed) this.#connect()
  }

  /** StrictMode unmounts and mounts at once, which must cancel no call. */
  unmount(): void {
    this.#isUnmounted = true
    void Promise.resolve().then(() => this.#isUnmounted && this.#disconnect())
  }

  #callOnce(name: string, input: unknown, options: PageCallOptions = {}): Promise<unknown> {
    const connection = this.#connect()
    if (!connection) return Promise.resolve(NO_PAGE)
    const key = options.id ? fingerprint([options.id, toolAlias(name), input]) : ''

    return connection.run(async (signal) => {
      const tool = await connection.find(() => toolNamed(connection, name))
      const declaration = tool && names.get(tool.name)?.owner
      const earlier = this.#earlierCalls.get(key)
      // The first call may itself have taken its tool off the list.
      if (earlier && isOnSameRecord(earlier, declaration ?? earlier.declaration)) {
        return earlier.answer
      }
      if (!declaration) return signal.aborted ? CANCELLED : noSuchTool(connection)

      const { placement } = declaration
      const answer = tool.execute(fromProviderInput(input, tool.inputSchema), { signal })
      if (key && effectOf(declaration.tool) !== 'read') {
        this.#remember(key, { answer, declaration, placement })
      }
      return answer
    }, options.signal)
  }

  #remember(key: string, call: EarlierCall): void {
    const calls = this.#earlierCalls
    calls.delete(key)
    calls.set(key, call)
    if (calls.size > MAX_EARLIER_CALLS) calls.delete(calls.keys().next().value!)
  }

  #connect(): AgentConnection | undefined {
    if (this.#isDisposed || this.#isUnmounted || typeof document === 'undefined') return
    return (this.#connection ??= new AgentConnection({
      registry: this.#registry,
      // A status says whether the page has WebMCP, which an assistant does not change.
      passive: true,
      // It serves the app's users, and such tools are for its developers.
      leavesOut: (tool) => !!tool.annotations?.debugging,
      onChange: () => this.#announceChange(),
    }))
  }

  #disconnect(): void {
    this.#connection?.close()
    this.#connection = undefined
  }

  /** A new page brings many tools, and is one change. */
  #announceChange(): void {
    if (this.#isChangeDue) return
    this.#isChangeDue = true
    void Promise.resolve().then(() => {
      this.#isChangeDue = false
      if (this.#connection) this.#changes.emit()
    })
  }
}

/** Gives the app's own assistant the page's tools, in any browser. */
export const createPageAgent = (options?: PageAgentOptions): PageAgent => new Agent(options)

/** A page agent that a component owns. Unmounting it cancels its calls, but forgets no answer. */
export const createOwnedAgent = (
  options?: PageAgentOptions,
): PageAgent & Mountable<PageAgentOptions> => new Agent(options)
