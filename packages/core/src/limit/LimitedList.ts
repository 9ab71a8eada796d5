import type { Client } from '../call/Call.js'
import type { Host } from '../host/attachHost.js'
// By way of the host's entry, so that a bundler keeps the code that both use in the host's chunk.
import { bytesOf, nextTask } from '../host/callFlow.js'
import type { ListSize, ListUnderLimit } from '../host/listLimit.js'
import type { HostedTool, ModelContext } from '../host/ModelContext.js'
import { runtime } from '../runtime/runtime.js'
import { warnOnce } from '../shared/warnOnce.js'
import { createFixedTools, redirect, unavailable } from './fixedTools.js'
import { UnfoldedContext } from './UnfoldedContext.js'

/** A tool, and its descriptor as JSON. */
interface Entry {
  tool: HostedTool
  text: string
}

interface Registration extends Entry {
  host: Host
  controller: AbortController
  /** The host's answer. */
  accepted: Promise<unknown>
}

const toEntry = (tool: HostedTool): Entry => ({ tool, text: JSON.stringify(tool) })

function warnOfExposedTools(live: Map<string, Entry>): void {
  if ([...live.values()].some(({ tool }) => tool.exposedTo?.length)) {
    warnOnce('The tool list has reached its limit, so no tool is exposed to other origins.')
  }
}

/**
 * Stands between the page's tools and the browser's host. It touches the host only in a task of its
 * own, so it sees a whole change before the host does, and its count of tasks is exact.
 */
export class LimitedList implements ListUnderLimit {
  fixedBy?: keyof ListSize

  readonly #limits: ListSize
  /** The page's own tools. */
  readonly #live = new Map<string, Entry>()
  readonly #fixed = new Map(createFixedTools(this.#live).map((tool) => [tool.name, toEntry(tool)]))
  /** What the host has been given. */
  readonly #listed = new Map<string, Registration>()
  /** The running calls that the host would fail if their tools were removed. */
  readonly #held = new Set<Promise<unknown>>()
  #host!: Host
  /** The tasks in which the host has been touched. The first is no change. */
  #touches: number
  #unfolded?: UnfoldedContext
  #updating?: Promise<void>

  constructor(limits: ListSize, touches = 0) {
    this.#limits = limits
    this.#touches = touches
  }

  moveTo(host: Host): Host {
    this.#host = host
    this.update()
    const isFixed = (): boolean => !!this.fixedBy
    return {
      ...host,
      get countsChanges() {
        return !isFixed()
      },
      register: (tool, signal) => this.#offer(tool, signal),
      isSettling: () => !!this.#updating,
      // A runner never leaves, and must not find a tool that has.
      hold: (result, release) =>
        this.fixedBy || !host.hold ? release() : host.hold(result, release),
    }
  }

  update(): void {
    this.#updating ??= nextTask().then(() => {
      this.#updating = undefined
      this.#touchHost()
      this.#unfolded?.announce()
      runtime.pageChanges.emit()
    })
  }

  unfold(context: ModelContext): ModelContext {
    if (!this.fixedBy || !context.getTools) return context
    if (this.#unfolded?.context !== context) {
      this.#unfolded = new UnfoldedContext(context, this.#live)
    }
    return this.#unfolded
  }

  async #offer(tool: HostedTool, signal: AbortSignal): Promise<void> {
    if (this.#live.has(tool.name)) throw new Error(`A tool named "${tool.name}" is already listed.`)
    this.#live.set(tool.name, toEntry(tool))
    signal.addEventListener('abort', () => {
      this.#live.delete(tool.name)
      this.update()
    })
    this.update()
    await this.#updating
    const names = this.fixedBy ? [...this.#fixed.keys()] : [tool.name]
    await Promise.all(names.map((name) => this.#listed.get(name)?.accepted))
  }

  #touchHost(): void {
    if (!this.fixedBy) {
      const passed = this.#findPassedLimit()
      // The switch removes every tool, so it waits for the calls that this would fail.
      if (passed && this.#held.size) return
      if (process.env.NODE_ENV !== 'production' && passed) warnOfExposedTools(this.#live)
      this.fixedBy = passed
    }
    const wanted = this.fixedBy ? this.#fixed : this.#live
    if (this.#shows(wanted)) return

    for (const [name, registration] of this.#listed) {
      if (this.#isCurrent(registration, wanted)) continue
      this.#listed.delete(name)
      registration.controller.abort()
    }
    for (const [name, entry] of wanted) if (!this.#listed.has(name)) this.#register(entry)
    this.#touches++
  }

  #findPassedLimit(): keyof ListSize | undefined {
    const { changes, tools, bytes } = this.#limits
    const touches = this.#touches + Number(!this.#shows(this.#live))
    // The first touch is no change, and the last change is kept for the switch to the fixed tools.
    if (touches > changes || changes < 1) return 'changes'
    if (this.#live.size > tools) return 'tools'
    if (bytesOf([...this.#live.values()].map(({ tool }) => tool)) > bytes) return 'bytes'
  }

  #shows(wanted: Map<string, Entry>): boolean {
    const listed = [...this.#listed.values()]
    return listed.length === wanted.size && listed.every((each) => this.#isCurrent(each, wanted))
  }

  #isCurrent({ tool, text, host }: Registration, wanted: Map<string, Entry>): boolean {
    return host === this.#host && text === wanted.get(tool.name)?.text
  }

  #hold(result: Promise<unknown>): void {
    if (!this.#host.hold) return
    this.#held.add(result)
    this.#host.hold(result, () => {
      this.#held.delete(result)
      this.update()
    })
  }

  #register({ tool, text }: Entry): void {
    const host = this.#host
    const controller = new AbortController()
    // A registration outlasts a tool that leaves and comes back the same.
    const toLatest = async (input?: unknown, client?: Client): Promise<unknown> => {
      const latest = this.#live.get(tool.name)?.tool ?? tool
      const isForOthers = `${latest.exposedTo ?? ''}` !== `${tool.exposedTo ?? ''}`
      if (isForOthers) return unavailable(tool.name)
      const result = latest.execute(input, client)
      if (!client?.signal) this.#hold(result)
      const answer = await result
      return this.fixedBy || this.#findPassedLimit() ? redirect(answer, this.#live) : answer
    }
    const offered = this.fixedBy ? tool : { ...tool, execute: toLatest }
    const accepted = new Promise((resolve) => resolve(host.register(offered, controller.signal)))
    // The page's tools report a refusal, each in its status.
    accepted.catch(() => {})
    this.#listed.set(tool.name, { tool, text, host, controller, accepted })
  }
}
