import type { DraftEvent, JournalEntry } from './types.js'

export interface ToolMetrics {
  /** The agent's calls. The person's own commits are not counted. */
  calls: number
  successes: number
  /** The number of failed calls for each code. */
  failures: Record<string, number>
  /** Prepared drafts that the person then edited. */
  corrections: number
  /** Drafts that were discarded or left behind, and never committed. */
  abandonedDrafts: number
  declinedConfirmations: number
  /** Calls that a guard turned away: `forbidden`, `rate_limited` and `busy`. */
  refusals: number
}

const REFUSALS = ['forbidden', 'rate_limited', 'busy']

/** Counts what tells whether tools help. Filter the events by `tool` to judge a single one. */
export function toolMetrics(events: readonly JournalEntry[]): ToolMetrics {
  const outcomes = events.flatMap((event) =>
    event.type === 'call' && !event.byPerson ? event.outcome : [],
  )
  const failures = new Map<string, number>()
  for (const code of outcomes) if (code !== 'ok') failures.set(code, (failures.get(code) ?? 0) + 1)

  const drafts = (action: DraftEvent['action']): Set<string> =>
    new Set(
      events.flatMap((event) =>
        event.type === 'draft' && event.action === action ? event.draftId : [],
      ),
    )
  const edited = drafts('edited')
  const committed = drafts('committed')

  return {
    calls: outcomes.length,
    successes: outcomes.filter((outcome) => outcome === 'ok').length,
    failures: Object.fromEntries(failures),
    corrections: [...drafts('prepared')].filter((id) => edited.has(id)).length,
    abandonedDrafts: [...drafts('abandoned')].filter((id) => !committed.has(id)).length,
    declinedConfirmations: events.filter(
      (event) => event.type === 'confirmation' && event.action === 'declined',
    ).length,
    refusals: outcomes.filter((outcome) => REFUSALS.includes(outcome)).length,
  }
}
