// Changing a list's query, and knowing when the list shows it.
import { isSameRecord, type Call } from '../../call/Call.js'
import { invalidInput } from '../../call/failure.js'
import { usualLimit } from '../../page/PageWatch.js'
import { timeLimit } from '../../page/clock.js'
import { LOADING_WAIT_MS, waitWhile } from '../../page/wait.js'
import { fingerprint } from '../../shared/fingerprint.js'
import { ToolError } from '../../shared/ToolError.js'
import type { AnyRow, ListModel, ListQuery, ListState } from '../types.js'
import type { QueryPatch } from './inputs.js'

type State = ListState<AnyRow>
type Query = Pick<State, 'filters' | 'sort' | 'page'>

/** Enough for a table that keeps one change from each render, and resets its page with each. */
const MAX_SETS = 8
/** A list that loads more often than this within one call is taken to be polling. */
const MAX_LOADS = 3

export const isUnset = (value: unknown): boolean =>
  value == null || value === '' || (Array.isArray(value) && !value.length)

type Spelling = (value: unknown) => string

/** A filter may come back from a URL as text. */
function asText(value: unknown): string {
  if (isUnset(value)) return ''
  if (Array.isArray(value)) return value.map(asText).join()
  if (value instanceof Date) return asText(value.toJSON())
  return typeof value === 'object' ? fingerprint(value) : `${value as string}`
}

/** A widget may also trim it, change its case or reorder it. */
const loosely: Spelling = (value) =>
  Array.isArray(value) ? value.map(loosely).sort().join() : asText(value).trim().toLowerCase()

/** Each part of a query that is set, by name. */
function partsOf({ filters, sort, page }: Query, spell = asText): Map<string, string> {
  const parts = Object.entries(filters).map(([name, value]) => [`filters.${name}`, spell(value)])
  parts.push(['sort', sort ? `${sort.by} ${!!sort.descending}` : ''], ['page', `${page}`])
  return new Map(parts.filter(([, text]) => text) as [string, string][])
}

function differences(first: Query, second: Query, spell?: Spelling): string[] {
  const [a, b] = [partsOf(first, spell), partsOf(second, spell)]
  return [...new Set([...a.keys(), ...b.keys()])].filter((part) => a.get(part) !== b.get(part))
}

function refuse(path: string, message: string): never {
  throw invalidInput([{ path, message }])
}

/** The filters that the agent cannot see stay too. */
function nextQuery(state: State, patch: QueryPatch): ListQuery {
  const { clearFilters = [], sortBy: by = state.sort?.by } = patch
  const kept = Object.entries(state.filters).filter(([name]) => !clearFilters.includes(name))
  const filters = { ...Object.fromEntries(kept), ...patch.filters }
  const isNewFilter = differences(state, { ...state, filters }).length > 0
  const { descending = !!state.sort?.descending, page = isNewFilter ? 1 : state.page } = patch

  if (descending && !by) refuse('descending', 'The list is not sorted: send sortBy too.')
  const lastPage = Math.max(state.pageCount ?? Infinity, 1)
  if (patch.page && page > lastPage && !isNewFilter && !state.loading && !state.error) {
    refuse('page', `The last page is ${lastPage}.`)
  }
  return { filters, sort: by ? { by, descending } : undefined, page }
}

/** One call's change of the query. `model` gives that of the latest render. */
export class QueryChange {
  readonly #call: Call
  readonly #model: () => ListModel<AnyRow>
  readonly #before: Query
  readonly #wanted: ListQuery
  /** The call asks for no query, so any will do. */
  readonly #isRead: boolean
  /** What the list showed when it was last given the query. */
  #setFrom: Query
  #sets = 0

  constructor(call: Call, model: () => ListModel<AnyRow>, patch: QueryPatch) {
    this.#call = call
    this.#model = model
    this.#isRead = Object.keys(patch).every((key) => key === 'skip')
    this.#before = this.#setFrom = this.#read()
    this.#wanted = nextQuery(this.#before as State, patch)
  }

  async start(): Promise<void> {
    if (differences(this.#before, this.#wanted).length) await this.#set(this.#before)
  }

  /** Resolves with the state once the list has loaded the query, or has settled on another. */
  async settled(): Promise<State> {
    for (let loads = 0; ;) {
      const state = this.#read()
      if (this.#hasArrivedIn(state) && !state.loading) return state
      if (this.#hasLostPart(state)) await this.#set(state)
      else {
        const next = await this.#nextState(state)
        if (!next) return this.#read()
        if (!next.loading && ++loads >= MAX_LOADS) return next
      }
      // An effect of this render may start the next load.
      await this.#call.page!.waitForData(usualLimit())
    }
  }

  /** A filter that was cleared may have gone back to a default of the app's. */
  isShownBy(state: Query): boolean {
    if (this.#isRead) return true
    const changed = differences(state, this.#before)
    const wanted = partsOf(this.#wanted)
    return differences(state, this.#wanted, loosely).every(
      (part) => !wanted.has(part) && changed.includes(part),
    )
  }

  /** An old value that only looks like the wanted one may still be on its way out. */
  #hasArrivedIn(state: Query): boolean {
    const changed = differences(state, this.#before)
    const hasMoved = differences(state, this.#wanted).every((part) => changed.includes(part))
    return (hasMoved || this.#isRead) && this.isShownBy(state)
  }

  /** A copy, since a reactive state would change under the comparison. */
  #read(): State {
    const call = this.#call
    if (call.phase === 'finished' || !isSameRecord(call)) {
      throw call.failure('cancelled', 'The page or account changed under the call')
    }
    const state = this.#model().get()
    return { ...state, filters: { ...state.filters }, sort: state.sort && { ...state.sort } }
  }

  async #set(from: Query): Promise<void> {
    this.#setFrom = from
    this.#sets++
    const { filters, sort, page } = this.#wanted
    await this.#model().set({ filters: { ...filters }, sort: sort && { ...sort }, page })
  }

  /**
   * Tables go back to page 1 after a sort, and of several changes to a URL only the last counts.
   * Any value that is neither the old one nor the wanted one is the person's, and is left alone.
   */
  #hasLostPart(state: Query): boolean {
    if (!this.#sets || this.#sets >= MAX_SETS || this.#hasArrivedIn(state)) return false
    const changed = differences(state, this.#before)
    const isLost = (part: string): boolean =>
      !changed.includes(part) || (part === 'page' && state.page === 1)
    return (
      differences(state, this.#setFrom).length > 0 && differences(state, this.#wanted).every(isLost)
    )
  }

  /** Waits for the query or `loading` to change. Resolves with nothing if a list at rest stays so. */
  async #nextState(from: State): Promise<State | undefined> {
    const isRestOver = usualLimit()
    const isOfflineWaitOver = timeLimit(LOADING_WAIT_MS)
    let next: State | undefined
    await waitWhile(() => {
      // Suspense may hide the list for a moment.
      const isHidden = !this.#call.declaration.mountedAt && this.#call.phase !== 'finished'
      if (isHidden && !isRestOver()) return true
      const state = this.#read()
      if (!state.loading !== !from.loading || differences(state, from).length) next = state
      else if (state.loading && navigator.onLine === false && isOfflineWaitOver()) {
        throw new ToolError('failed', 'The list cannot load: the browser is offline.')
      }
      return !next && (!!state.loading || !isRestOver())
    })
    return next
  }
}
