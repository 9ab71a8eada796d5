import { checkSize } from '../call/checkSize.js'
import { toFailure } from '../call/toFailure.js'
import { names } from '../declare/names.js'
import type { Mountable } from '../definition/binding.js'
import type { Registry } from '../definition/registry.js'
import { effectOf } from '../definition/tool.js'
import { parseExactJson } from '../schema/repair.js'
import { createEmitter } from '../shared/createEmitter.js'
import { fingerprint } from '../shared/fingerprint.js'
import type { Failure } from '../shared/types.js'
import { AgentConnection, throughJson } from './AgentConnection.js'
import { callTool, toolNamed } from './callTool.js'
import { toolAlias, toProviderSchema } from './forProviders.js'
import type { PageAgent, PageAgentOptions, PageCallOptions, PageTool } from './types.js'

const MAX_ANSWERS = 1000

const NO_PAGE: Failure = {
  ok: false,
  code: 'unavailable',
  error: 'This agent is not connected to a page.',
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
export class Agent implements PageAgent, Mountable<PageAgentOptions> {
  readonly #changes = createEmitter()
  /** By id, name and input, oldest first. */
  readonly #answers = new Map<string, Promise<unknown>>()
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
    this.#answers.clear()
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

  #callOnce(name: string, input: unknown, { id, signal }: PageCallOptions = {}): Promise<unknown> {
    const key = id ? fingerprint([id, toolAlias(name), input]) : undefined
    const earlier = key && this.#answers.get(key)
    if (earlier) return earlier

    const connection = this.#connect()
    if (!connection) return Promise.resolve(NO_PAGE)
    const answer = callTool(connection, name, input, signal)
    if (key) this.#answers.set(key, answer)
    if (this.#answers.size > MAX_ANSWERS) this.#answers.delete(this.#answers.keys().next().value!)
    return answer
  }

  #connect(): AgentConnection | undefined {
    if (this.#isDisposed || this.#isUnmounted || typeof document === 'undefined') return
    return (this.#connection ??= new AgentConnection({
      registry: this.#registry,
      // A status says whether the page has WebMCP, which an assistant does not change.
      passive: true,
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
