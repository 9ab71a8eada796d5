import { isOn } from '../definition/scope.js'
import type { AnyTool } from '../definition/tool.js'
import { runtime } from '../runtime/runtime.js'
import type {
  DeclaredTool,
  Description,
  Extension,
  Obscured,
  Placement,
  ToolSource,
} from '../runtime/types.js'
import { harmlessly } from '../shared/harmlessly.js'
import { hasEnded, place } from './place.js'
import { registryOf } from './scope.js'

/** What a tool's checks, and the hosts, make of it. */
export interface Listing extends Pick<DeclaredTool, 'obscured' | 'description' | 'error'> {
  /** The name that it has asked for. */
  name?: string
  fault?: string
}

/** Gives a tool that has just been placed its listing. `before` is from the last time. */
export type Lister = (
  declaration: DeclaredTool,
  before: Listing,
  misplaced?: { thrown: unknown },
) => Listing

/** What follows from a mounted tool's options and scopes: where it stands, and whether it is live. */
export class Declaration implements DeclaredTool {
  readonly source: ToolSource
  readonly owner: ToolSource['owner']
  readonly extension: Extension
  placement!: Placement
  mountPath?: string
  claimedName?: string
  generation = 0

  /** Where it last stood while mounted. A hidden component is judged when it is shown again. */
  #shownAt?: Placement
  #wasMounted?: boolean
  #listing: Listing = {}

  constructor(source: ToolSource, extension: Extension = source.extension ?? {}) {
    this.source = source
    this.owner = source.owner
    this.extension = extension
  }

  get tool(): AnyTool {
    return this.source.tool
  }

  get mountedAt(): number {
    return this.source.mountedAt
  }

  get obscured(): Obscured | undefined {
    return this.#listing.obscured
  }

  get description(): Description | undefined {
    return this.#listing.description
  }

  get error(): Error | undefined {
    return this.#listing.error
  }

  /** Takes a description whose descriptor is unchanged, for the sake of its newer schemas. */
  renew(description: Description): void {
    this.#listing = { ...this.#listing, description }
  }

  /** Brings everything derived from the options up to date. Only the reconciler calls it. */
  refresh(list?: Lister): void {
    const { tool, owner, extension } = this
    const { name, route, resetKey, exposedTo } = tool
    const mounted = this.mountedAt > 0
    let live = mounted && isOn(tool)
    let misplaced: { thrown: unknown } | undefined
    try {
      this.placement = place({ route, resetKey, exposedTo }, owner.scope)
      live &&= !this.placement.closedBy
    } catch (thrown) {
      this.placement ??= place({ registry: registryOf(owner.scope) })
      misplaced = { thrown }
    }

    const { placement } = this
    const claimedName = live ? String(name) : undefined
    const ended = mounted && this.#shownAt && hasEnded(this.#shownAt, placement)
    if (ended || mounted !== this.#wasMounted || claimedName !== this.claimedName) this.generation++
    if (mounted) this.#shownAt = placement
    if (mounted && !this.#wasMounted) this.mountPath = placement.location
    this.#wasMounted = mounted
    this.claimedName = claimedName
    if (list) this.#listing = list(this, this.#listing, misplaced)

    if (mounted) extension.agentHalf?.request()
    if (ended) extension.onReset?.()
    extension.onRefresh?.()
  }
}

/** Calls `listener` after each change of the browser's URL, for the life of the page. */
function followUrl(listener: () => void): void {
  const { navigation } = window as { navigation?: EventTarget }
  if (navigation) return navigation.addEventListener('currententrychange', listener)

  // Without the Navigation API, nothing announces `pushState`.
  window.addEventListener('popstate', listener)
  for (const method of ['pushState', 'replaceState'] as const) {
    const original = history[method]
    history[method] = (...args) => {
      original.apply(history, args)
      listener()
    }
  }
}

export const refreshTool = (source: ToolSource, list?: Lister): void =>
  harmlessly(() => ((source.declaration ??= new Declaration(source)) as Declaration).refresh(list))

function start(): true {
  const { reconciler, urlChanges, pageChanges } = runtime
  urlChanges.subscribe(reconciler.refreshAll)
  followUrl(urlChanges.emit)
  reconciler.start({
    check() {},
    renew: () => false,
    refresh: refreshTool,
    settle: pageChanges.emit,
  })
  return true
}

/**
 * From now on, each mounted tool follows its scopes and routes. That is all that the person's use
 * of a draft or form needs.
 */
export const placeTools = (): void => void runtime.part('placing', start)

/** Those of all mounted tools, live or not. */
export const declarations = (): DeclaredTool[] =>
  [...runtime.reconciler.sources].flatMap(({ declaration }) => declaration ?? [])
