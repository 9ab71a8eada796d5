import { checkTool } from '../definition/checkTool.js'
import type { AnyTool } from '../definition/tool.js'
import { reportFault } from '../runtime/record.js'
import { runtime } from '../runtime/runtime.js'
import type {
  DeclaredTool,
  Description,
  Extension,
  Obscured,
  Placement,
  ToolSource,
} from '../runtime/types.js'
import { messageOf } from '../shared/values.js'
import { names } from './names.js'
import { hasEnded, place } from './place.js'
import { registryOf } from './scope.js'

/** What follows from a mounted tool's options and scopes: where it stands, and whether it is live. */
export class Declaration implements DeclaredTool {
  readonly source: ToolSource
  readonly owner: ToolSource['owner']
  readonly extension: Extension
  placement!: Placement
  claimedName?: string
  obscured?: Obscured
  description?: Description
  error?: Error
  generation = 0

  /** Where it last stood while mounted. A hidden component is judged when it is shown again. */
  #shownAt?: Placement
  #wasMounted?: boolean
  #fault?: string

  constructor(source: ToolSource, extension: Extension = {}) {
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

  renew(): boolean {
    const { tool, description: last } = this
    const [host] = runtime.hosts
    if (!host || !last || this.extension.onRefresh) return false
    try {
      checkTool(tool)
      const description = host.describe(tool, this.placement.exposedTo, last)
      if (description.text !== last.text) return false
      this.description = description
      return true
    } catch {
      // The refresh reports the fault.
      return false
    }
  }

  refresh(): void {
    const { tool, owner, extension } = this
    const { name, enabled = true, route, resetKey, exposedTo } = tool
    const [host] = runtime.hosts
    const mounted = this.mountedAt > 0
    let live = mounted && enabled
    let obscured: Obscured | undefined
    let fault: string | undefined
    this.description = undefined
    try {
      this.placement = place({ route, resetKey, exposedTo }, owner.scope)
      live &&= !this.placement.closedBy
      obscured = mounted ? host?.visibility.of(this) : undefined
      if (live) {
        checkTool(tool, this.placement.exposedTo)
        this.description = host?.describe(tool, this.placement.exposedTo)
      }
    } catch (thrown) {
      this.placement ??= place({ registry: registryOf(owner.scope) })
      if (live) fault = messageOf(thrown)
    }

    const { placement } = this
    const claimedName = live ? String(name) : undefined
    const ended = mounted && this.#shownAt && hasEnded(this.#shownAt, placement)
    if (ended || mounted !== this.#wasMounted || claimedName !== this.claimedName) this.generation++
    if (mounted) this.#shownAt = placement
    this.#wasMounted = mounted
    names.move(this, this.claimedName, obscured ? undefined : claimedName)
    this.claimedName = claimedName
    this.obscured = obscured

    if (fault !== this.#fault) {
      this.#fault = fault
      this.error = fault ? reportFault(placement.registry, String(name), fault) : undefined
    }
    if (ended) extension.onReset?.()
    extension.onRefresh?.()
  }
}
