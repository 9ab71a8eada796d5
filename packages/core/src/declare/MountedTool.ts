import type { Mountable } from '../definition/binding.js'
import { isOn } from '../definition/scope.js'
import type { AnyTool } from '../definition/tool.js'
import { runtime } from '../runtime/runtime.js'
import type { DeclaredTool, ToolSource } from '../runtime/types.js'
import { differs } from '../shared/values.js'

/**
 * Whether, and for whom, the tool is listed may have changed. The other options can wait. Each is
 * named, since this runs for every tool in every render, and a loop over keys is much slower.
 */
const isUrgent = (a: AnyTool, b: AnyTool): boolean =>
  a.name !== b.name ||
  isOn(a) !== isOn(b) ||
  a.element !== b.element ||
  a.effect !== b.effect ||
  a.description !== b.description ||
  !a.confirm !== !b.confirm ||
  differs(a.resetKey, b.resetKey) ||
  differs(a.route, b.route) ||
  differs(a.exposedTo, b.exposedTo)

/** A tool as its component hands it over. It is all that a page with no agent loads and keeps. */
export class MountedTool implements ToolSource, Mountable<AnyTool> {
  declare tool: AnyTool
  declare readonly owner: ToolSource['owner']
  declare declaration?: DeclaredTool
  mountedAt = 0
  readonly #onMount: () => void

  constructor(owner: ToolSource['owner'], onMount: () => void) {
    this.owner = owner
    this.#onMount = onMount
  }

  update(given: AnyTool): void {
    // What is no tool at all fails the checks like any other faulty one.
    const tool = Object(given) as AnyTool
    if (this.mountedAt) {
      if (isUrgent(this.tool, tool)) runtime.reconciler.refreshSoon(this)
      else if (runtime.hosts.size) runtime.reconciler.refreshLater(this)
    }
    this.tool = tool
  }

  mount(): void {
    if (this.mountedAt || typeof document === 'undefined') return
    this.mountedAt = runtime.reconciler.add(this)
    this.#onMount()
  }

  unmount(): void {
    this.mountedAt = 0
    runtime.reconciler.remove(this)
  }
}
