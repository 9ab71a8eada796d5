import { calls, type Call } from '../call/Call.js'
import { confirmerOf } from '../confirm/confirmerOf.js'
import { declarations } from '../declare/Declaration.js'
import { names } from '../declare/names.js'
import { resolveTools } from '../declare/resolveTools.js'
import type { Registry } from '../definition/registry.js'
import { asksPerson, effectOf, sharesName, type Confirmer } from '../definition/tool.js'
import { attachHost, type Host } from '../host/attachHost.js'
import * as callFlow from '../host/callFlow.js'
import { covers } from '../host/covers.js'
import { browserHost } from '../host/detectHost.js'
import { listLimit, type ListSize } from '../host/listLimit.js'
import { browserList } from '../host/ListMeter.js'
import type { JournalEvent } from '../journal/types.js'
import { withDefaults } from '../limit/limitToolList.js'
import { runtime } from '../runtime/runtime.js'
import type { DeclaredTool } from '../runtime/types.js'
import type { Effect } from '../shared/types.js'
import { whyUnlisted, type Absence } from './whyUnlisted.js'

/** A mounted tool, listed or not. */
export interface ToolState {
  name: string
  description: string
  effect: Effect
  registry: Registry
  /** The path that its routes are matched against. */
  location: string
  /** The order of mounting. */
  mountedAt: number
  /** Many declarations are meant to share its name. */
  sharesName: boolean
  absence?: Absence
  /** Why a host turned down a tool that is otherwise listed. */
  refusal?: string
}

/** An unfinished call. */
export interface CallState extends Pick<Call, 'id' | 'phase' | 'progress' | 'cancel'> {
  tool: string
  /** The one that its caller passed. */
  signal?: AbortSignal
  /** Set until it starts, if it is to ask the person: who will be asked. */
  asks?: { confirm?: Confirmer }
}

/** The browser's list, against the app's limits or else the default ones. */
export interface ListState {
  size: ListSize
  limits: ListSize
  /** The app has called `limitToolList`. */
  isLimited: boolean
  /** The limit that brought in the fixed tools. */
  fixedBy?: keyof ListSize
}

function toToolState(declaration: DeclaredTool): ToolState {
  const { tool, placement, mountedAt } = declaration
  const name = String(tool.name)
  const absence = whyUnlisted(declaration)
  const refusals = absence ? [] : [...runtime.hosts].map((host) => host.answerFor(name)?.error)
  return {
    name,
    description: String(tool.description ?? ''),
    effect: effectOf(tool),
    registry: placement.registry,
    location: placement.location,
    mountedAt,
    sharesName: sharesName(tool),
    absence,
    refusal: refusals.find(Boolean)?.message,
  }
}

function toCallState(call: Call): CallState {
  const { id, phase, progress, cancel, arrival } = call
  const willAsk = asksPerson(call.tool) && !arrival.caller.byPerson && !call.hasStarted
  const asks = willAsk ? { confirm: confirmerOf(call.registry).confirm } : undefined
  return { id, phase, progress, cancel, tool: arrival.name, signal: arrival.client?.signal, asks }
}

/** The document as the test agent and the inspector see it: all of it, or one registry's part. */
export class DocumentView {
  readonly #registry?: Registry

  constructor(registry?: Registry) {
    this.#registry = registry
  }

  /** Why the code that serves the browser's host failed to load. */
  get hostError(): Error | undefined {
    return browserHost.error
  }

  /** It is the whole document's. With no WebMCP there is none. */
  get browserList(): ListState | undefined {
    if (!browserHost.context) return undefined
    const { limits, list } = listLimit
    return {
      size: browserList.size,
      limits: limits ?? withDefaults(),
      isLimited: !!limits,
      fixedBy: list?.fixedBy,
    }
  }

  tools(): ToolState[] {
    return declarations()
      .filter(({ placement, tool }) => placement && this.#covers(placement.registry, tool.name))
      .map(toToolState)
  }

  calls(): CallState[] {
    return calls
      .all()
      .filter(({ registry, arrival }) => this.#covers(registry, arrival.name))
      .map(toCallState)
  }

  /** The registry of the tool that answers to `name`, if one does. */
  registryOf(name: string): Registry | undefined {
    return names.get(name)?.owner?.placement.registry
  }

  /** Offers the tools to `host` until the returned function is called. */
  attach(host: Omit<Host, 'registry'>): () => void {
    return attachHost({ ...host, registry: this.#registry }, callFlow)
  }

  /** Applies every change that was put off, so that the hosts have the tools as they are now. */
  flush(): void {
    runtime.reconciler.flushAll()
  }

  /** It works with no host attached, and then causes no schema conversion. */
  onToolsChange(listener: () => void): () => void {
    resolveTools()
    return runtime.pageChanges.subscribe(listener)
  }

  onCallsChange(listener: () => void): () => void {
    return runtime.callChanges.subscribe(listener)
  }

  /** Journal events, with arguments and results. `onlyNewCalls` skips calls already under way. */
  onEvent(listener: (event: JournalEvent) => void, { onlyNewCalls = false } = {}): () => void {
    const isOld = calls.arrivedSoFar()
    return runtime.events.subscribe((event, registry) => {
      if (onlyNewCalls && 'callId' in event && isOld(event.callId)) return
      if (this.#covers(registry, event.tool)) listener(event)
    })
  }

  #covers(owner: Registry, name: string): boolean {
    return covers(this.#registry, owner, name)
  }
}
