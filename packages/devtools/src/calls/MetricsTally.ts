import { toolMetrics, type JournalEvent, type ToolMetrics } from '@toolmount/core'

const MAX_DRAFTS = 200
/** An app chooses its own codes, and might put an id in them. */
const MAX_CODES = 50

function sum(a: ToolMetrics, b: ToolMetrics): ToolMetrics {
  const { failures: more, ...counts } = b
  const total = { ...a }
  for (const key of Object.keys(counts) as (keyof typeof counts)[]) total[key] += counts[key]
  const added = Object.entries(more)
  if (!added.length) return total

  const failures = new Map(Object.entries(a.failures))
  for (const [code, count] of added) {
    const key = failures.has(code) || failures.size < MAX_CODES ? code : '(other)'
    failures.set(key, (failures.get(key) ?? 0) + count)
  }
  return { ...total, failures: Object.fromEntries(failures) }
}

/** `toolMetrics` of every event so far, without keeping the events. */
export class MetricsTally {
  private settled = toolMetrics([])
  /** A draft's events count only together, so those of recent drafts wait here, by action. */
  private readonly drafts = new Map<string, Map<string, JournalEvent>>()

  get totals(): ToolMetrics {
    const waiting = [...this.drafts.values()].flatMap((events) => [...events.values()])
    return sum(this.settled, toolMetrics(waiting))
  }

  add(event: JournalEvent): void {
    if (event.type === 'call' || event.type === 'confirmation') this.settle([event])
    if (event.type !== 'draft') return
    const events = this.drafts.get(event.draftId) ?? new Map()
    this.drafts.set(event.draftId, events.set(event.action, event))
    for (const [id, oldest] of this.drafts) {
      if (this.drafts.size <= MAX_DRAFTS) break
      this.drafts.delete(id)
      this.settle([...oldest.values()])
    }
  }

  clear(): void {
    this.settled = toolMetrics([])
    this.drafts.clear()
  }

  private settle(events: JournalEvent[]): void {
    this.settled = sum(this.settled, toolMetrics(events))
  }
}
