import { MetricsTally, type ToolMetrics } from './MetricsTally.js'
import type { JournalEntry } from './types.js'

/** Counts what tells whether tools help. Filter the events by `tool` to judge a single one. */
export function toolMetrics(events: readonly JournalEntry[]): ToolMetrics {
  const tally = new MetricsTally()
  for (const event of events) tally.add(event)
  return tally.totals
}
