import type { Mountable } from '../definition/binding.js'
import type { AnyTool } from '../definition/tool.js'
import { runtime } from '../runtime/runtime.js'
import type { DeclaredTool, ToolSource } from '../runtime/types.js'
import { differ } from '../shared/values.js'

/** The options that decide whether, and for whom, a tool is listed. The rest can wait. */
const URGENT = [
  'name',
  'enabled',
  'route',
  'element',
  'resetKey',
  'effect',
  'description',
  'exposedTo',
] as const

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
    const tool = given ?? {}
    if (this.mountedAt) {
      if (differ(this.tool, tool, URGENT)) runtime.reconciler.refreshSoon(this)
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
