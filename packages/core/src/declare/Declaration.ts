import type { Call } from '../call/Call.js'
import type { ParsedInput } from '../call/parseInput.js'
import type { Reads } from '../confirm/Reads.js'
import { hosts } from '../host/hosts.js'
import { reportFault } from '../journal/record.js'
import type { RenderWatcher } from '../render/providers.js'
import { differ, messageOf } from '../shared/values.js'
import type { AnyTool } from '../types.js'
import { checkTool } from './checkTool.js'
import type { Description } from '../host/describeTool.js'
import { claimName, releaseName } from './names.js'
import { place, type Placement } from './place.js'
import { declarations, refreshLater, refreshSoon, startWatching } from './reconcile.js'
import type { Scope } from './scope.js'

/** What a binding drives: options after each commit, and whether the component is shown. */
export interface Mountable<Options> {
  update(options: Options): void
  mount(): void
  unmount(): void
}

/** How drafts, forms and page context extend a plain tool. */
export interface DeclarationHooks {
  /** Replaces the call flow's step of repair and validation. */
  parseInput?(call: Call): Promise<ParsedInput>
  /** Runs after each refresh. */
  onRefresh?(): void
  /** Many declarations are meant to share this name. */
  shared?: boolean
}

/** The options that decide whether, and for whom, a tool is listed. The rest can wait. */
const URGENT = ['name', 'enabled', 'route', 'effect', 'description', 'exposedTo'] as const

let mounts = 0

/** One tool as one component declares it. It does nothing until it is mounted. */
export class Declaration implements Mountable<AnyTool> {
  /** From the latest committed render. */
  declare tool: AnyTool
  declare placement: Placement
  declare scope: Scope | undefined
  declare hooks: DeclarationHooks
  /** Set while the tool is live: mounted, enabled and in an open scope. */
  declare claimedName?: string
  /** Set while the tool is live and sound, and there is a host to show it to. */
  declare description?: Description
  declare error?: Error
  /** Set by a binding that can see the page's renders without a provider. */
  declare watchRender?: RenderWatcher
  /** Set by a binding whose handlers read live state. */
  declare watchReads?: () => Reads
  /** Counts lives. A call belongs to the one in which it arrived. */
  life = 0
  /** The order of mounting, or 0 while unmounted. */
  mountedAt = 0
  declare private identity?: string
  declare private reason?: string

  constructor(scope?: Scope, hooks: DeclarationHooks = {}) {
    this.scope = scope
    this.hooks = hooks
  }

  update(tool: AnyTool): void {
    if (this.mountedAt) {
      if (differ(this.tool, tool, URGENT)) refreshSoon(this)
      else if (hosts.size) refreshLater(this)
    }
    this.tool = tool
  }

  mount(): void {
    if (this.mountedAt || typeof document === 'undefined') return
    this.mountedAt = ++mounts
    declarations.add(this)
    startWatching()
    refreshSoon(this)
  }

  unmount(): void {
    this.mountedAt = 0
    if (declarations.delete(this)) refreshSoon(this)
  }

  /** Brings everything derived from the options up to date. Only `flush` calls it. */
  refresh(): void {
    const { tool } = this
    const { name, enabled = true, route, exposedTo } = tool
    let reason: string | undefined
    let live = !!(this.mountedAt && enabled)
    this.description = undefined
    try {
      this.placement = place({ route, exposedTo }, this.scope)
      live &&= !this.placement.closedBy
      if (live) {
        checkTool(tool, this.placement.exposedTo)
        const [host] = hosts
        this.description = host?.describe(tool, this.placement.exposedTo)
      }
    } catch (thrown) {
      this.placement ??= place({})
      if (live) reason = messageOf(thrown)
    }

    const { registry, account, subject } = this.placement
    const identity = [!this.mountedAt, live, name, account, subject].join()
    if (identity !== this.identity) this.life++
    this.identity = identity

    releaseName(this)
    if (live) claimName(this)

    if (reason !== this.reason) {
      this.reason = reason
      this.error = reason ? reportFault(registry, name, reason) : undefined
    }
    this.hooks.onRefresh?.()
  }
}
