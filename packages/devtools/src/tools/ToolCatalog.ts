import { lintTools, type LintFinding } from '@toolmount/core'
import type { DocumentView, HostedTool, ToolState } from '@toolmount/core/internal'

export interface ToolEntry extends ToolState {
  /** Unique among the entries, and the same while a tool comes and goes. */
  id: string
}

/** The tools as a host is offered them, and the declarations that no host sees. */
export class ToolCatalog {
  readonly listed = new Map<string, HostedTool>()
  private readonly page: DocumentView
  private readonly onChange: () => void
  private stops?: (() => void)[]
  private cached?: ToolEntry[]
  private linted?: LintFinding[]

  constructor(page: DocumentView, onChange: () => void) {
    this.page = page
    this.onChange = onChange
  }

  /** Sorted by name. */
  get entries(): ToolEntry[] {
    return (this.cached ??= this.describe())
  }

  /** Linting reads every schema, so it runs only on request and after a real change. */
  get findings(): LintFinding[] {
    return (this.linted ??= lintTools([...this.listed.values()]))
  }

  start(): void {
    this.stops ??= [
      this.page.onToolsChange(() => {
        this.cached = undefined
        this.onChange()
      }),
      this.page.attach({
        passive: true,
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
    const listedFirst = this.page.tools().sort((a, b) => Number(!!a.absence) - Number(!!b.absence))
    for (const tool of listedFirst) {
      const isRepeat = entries.has(tool.name)
      if (isRepeat && tool.sharesName) continue
      const id = isRepeat ? `${tool.name} ${tool.mountedAt}` : tool.name
      entries.set(id, { ...tool, id })
    }
    return [...entries.values()].sort((a, b) => (a.id < b.id ? -1 : 1))
  }
}
