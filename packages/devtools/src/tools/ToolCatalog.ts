import { lintTools, type Effect, type LintFinding, type Registry } from '@toolmount/core'
import {
  attachHost,
  declarations,
  effectOf,
  hosts,
  names,
  pageChanges,
  type HostedTool,
} from '@toolmount/core/internal/host'
import { whyUnlisted, type Absence } from './whyUnlisted.js'

/** Every registry's contexts share this tool, so it belongs to all of them. */
const PAGE_CONTEXT = 'get_page_context'

/** Whether an inspector of `registry` shows `tool`, which belongs to `owner`. */
export const covers = (registry: Registry | undefined, owner: Registry, tool: string): boolean =>
  !registry || registry === owner || tool === PAGE_CONTEXT

export interface ToolEntry {
  /** Unique among the entries, and the same while a tool comes and goes. */
  id: string
  name: string
  description: string
  effect: Effect
  absence?: Absence
  /** Why the browser turned down a tool that is otherwise listed. */
  refusal?: string
}

/** The tools as a host is offered them, and the declarations that no host sees. */
export class ToolCatalog {
  readonly listed = new Map<string, HostedTool>()
  private readonly registry?: Registry
  private readonly onChange: () => void
  private stops?: (() => void)[]
  private cached?: ToolEntry[]
  private linted?: LintFinding[]

  constructor(registry: Registry | undefined, onChange: () => void) {
    this.registry = registry
    this.onChange = onChange
  }

  /** Sorted by name. */
  get entries(): ToolEntry[] {
    return (this.cached ??= this.describe())
  }

  /** Linting compares every pair of tools, so it runs only on request and after a real change. */
  get findings(): LintFinding[] {
    return (this.linted ??= lintTools([...this.listed.values()]))
  }

  start(): void {
    this.stops ??= [
      pageChanges.subscribe(() => {
        this.cached = undefined
        this.onChange()
      }),
      attachHost({
        passive: true,
        accepts: ({ placement, tool }) => covers(this.registry, placement.registry, tool.name),
        register: (tool, signal) => {
          this.listed.set(tool.name, tool)
          this.linted = undefined
          signal.addEventListener('abort', () => {
            this.listed.delete(tool.name)
            this.linted = undefined
          })
        },
      }),
    ]
  }

  stop(): void {
    this.stops?.forEach((stop) => stop())
    this.stops = this.cached = undefined
  }

  private describe(): ToolEntry[] {
    const entries = new Map<string, ToolEntry>()
    for (const { name, description } of this.listed.values()) {
      const effect = effectOf(names.get(name)?.owner?.tool)
      const refusal = [...hosts].map((host) => host.registrations.get(name)?.error).find(Boolean)
      entries.set(name, { id: name, name, description, effect, refusal: refusal?.message })
    }
    for (const declaration of declarations) {
      const { tool, placement, hooks, mountedAt } = declaration
      const name = String(tool.name)
      if (!placement || !covers(this.registry, placement.registry, name)) continue
      const absence = whyUnlisted(declaration)
      if (!absence || (hooks.shared && entries.has(name))) continue
      const id = entries.has(name) ? `${name} ${mountedAt}` : name
      const description = String(tool.description ?? '')
      entries.set(id, { id, name, description, effect: effectOf(tool), absence })
    }
    return [...entries.values()].sort((a, b) => (a.id < b.id ? -1 : 1))
  }
}
