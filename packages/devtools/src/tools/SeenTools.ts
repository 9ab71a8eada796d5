import type { DocumentView, ToolState } from '@toolmount/core/internal'

export type SeenTool = Pick<ToolState, 'name' | 'description' | 'effect' | 'location' | 'mountedAt'>

/** A page may name a tool after each of its rows. */
const MAX_GONE = 200

/** Remembers the tools of earlier pages, also while the panel is closed. It needs no host. */
export class SeenTools {
  /** Those seen longest ago come first. */
  private readonly tools = new Map<string, SeenTool>()
  private readonly page: DocumentView
  private readonly unsubscribe: () => void
  private frame = 0

  constructor(page: DocumentView) {
    this.page = page
    this.unsubscribe = page.onToolsChange(this.lookSoon)
    this.lookSoon()
  }

  get(name: string): SeenTool | undefined {
    return this.tools.get(name)
  }

  /** Those that are not among `present`, sorted by name. */
  except(present: readonly ToolState[]): SeenTool[] {
    const names = new Set(present.map(({ name }) => name))
    return [...this.tools.values()]
      .filter(({ name }) => !names.has(name))
      .sort((a, b) => (a.name < b.name ? -1 : 1))
  }

  stop(): void {
    this.unsubscribe()
    cancelAnimationFrame(this.frame)
  }

  private readonly lookSoon = (): void => {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0
      this.look()
    })
  }

  private look(): void {
    const present = this.page.tools().filter(({ absence }) => absence?.reason !== 'route')
    for (const { name, description, effect, location, mountedAt } of present) {
      // A router changes the URL before the old page goes, so a tool keeps its first location.
      const before = this.tools.get(name)
      const seenAt = before?.mountedAt === mountedAt ? before.location : location
      this.tools.delete(name)
      this.tools.set(name, { name, description, effect, location: seenAt, mountedAt })
    }
    for (const name of this.tools.keys()) {
      if (this.tools.size <= present.length + MAX_GONE) break
      this.tools.delete(name)
    }
  }
}
