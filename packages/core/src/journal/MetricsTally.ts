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

type Actions = Set<DraftEvent['action']>

const REFUSALS = ['forbidden', 'rate_limited', 'busy']

const wasCorrected = (actions: Actions): boolean => actions.has('prepared') && actions.has('edited')
const wasAbandoned = (actions: Actions): boolean =>
  actions.has('abandoned') && !actions.has('committed')

/** Counts events as they come, without keeping them. The limits bound its memory. */
export class MetricsTally {
  readonly #maxDrafts: number
  readonly #maxCodes: number
  readonly #counts = {
    calls: 0,
    successes: 0,
    corrections: 0,
    abandonedDrafts: 0,
    declinedConfirmations: 0,
    refusals: 0,
  }
  readonly #failures = new Map<string, number>()
  /** A draft's events count only together, so those of recent drafts wait here. */
  readonly #drafts = new Map<string, Actions>()

  constructor({ maxDrafts = Infinity, maxCodes = Infinity } = {}) {
    this.#maxDrafts = maxDrafts
    this.#maxCodes = maxCodes
  }

  get totals(): ToolMetrics {
    const counts = this.#counts
    const recent = [...this.#drafts.values()]
    return {
      ...counts,
      failures: Object.fromEntries(this.#failures),
      corrections: counts.corrections + recent.filter(wasCorrected).length,
      abandonedDrafts: counts.abandonedDrafts + recent.filter(wasAbandoned).length,
    }
  }

  add(event: JournalEntry): void {
    if (event.type === 'call' && !event.byPerson) this.#addCall(event.outcome)
    if (event.type === 'draft') this.#addDraft(event)
    if (event.type === 'confirmation' && event.action === 'declined') {
      this.#counts.declinedConfirmations++
    }
  }

  #addCall(outcome: string): void {
    const counts = this.#counts
    const failures = this.#failures
    counts.calls++
    if (outcome === 'ok') return void counts.successes++
    if (REFUSALS.includes(outcome)) counts.refusals++
    const code = failures.has(outcome) || failures.size < this.#maxCodes ? outcome : '(other)'
    failures.set(code, (failures.get(code) ?? 0) + 1)
  }

  #addDraft({ draftId, action }: DraftEvent): void {
    const counts = this.#counts
    const drafts = this.#drafts
    drafts.set(draftId, (drafts.get(draftId) ?? new Set()).add(action))
    if (drafts.size <= this.#maxDrafts) return
    const [id, actions] = drafts.entries().next().value!
    drafts.delete(id)
    if (wasCorrected(actions)) counts.corrections++
    if (wasAbandoned(actions)) counts.abandonedDrafts++
  }
}
