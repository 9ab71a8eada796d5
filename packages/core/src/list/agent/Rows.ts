// What an agent sees of a list's rows, and which of them it may name.
import type { Call, Caller } from '../../call/Call.js'
import { invalidInput } from '../../call/failure.js'
import { fingerprint } from '../../shared/fingerprint.js'
import { toJson } from '../../shared/json.js'
import { ToolError } from '../../shared/ToolError.js'
import type { Failure } from '../../shared/types.js'
import type { AnyList, AnyRow, RowId } from '../types.js'
import { isId } from './inputs.js'

const MAX_REMEMBERED = 10_000
/** A shorter value would be found in ordinary words. */
const MIN_HIDDEN_CHARS = 4

/** A row that a call names, as it was when the call was read. */
export interface Target {
  id: RowId
  row: AnyRow
  label: string
  isOnScreen: boolean
  look: string
}

const bigintAsText = (value: unknown): unknown => (typeof value === 'bigint' ? `${value}` : value)

/** Each text and number within a value, as text. */
function textsIn(value: unknown, seen = new Set<unknown>()): string[] {
  if (/^(string|number|bigint)$/.test(typeof value)) return [String(value)]
  if (typeof value !== 'object' || !value || seen.has(value)) return []
  seen.add(value)
  return Object.values(value).flatMap((each) => textsIn(each, seen))
}

export class Rows {
  readonly #list: () => AnyList
  /** For each agent, the rows that it has been shown, by id and oldest first. */
  #shown = new WeakMap<Caller, Map<string, AnyRow>>()

  constructor(list: () => AnyList) {
    this.#list = list
  }

  forget(): void {
    this.#shown = new WeakMap()
  }

  /** As many rows as fit in `room` characters, and one at least, so that `skip` always gets on. */
  show(call: Call, rows: readonly AnyRow[], room: number): unknown[] {
    const views: unknown[] = []
    for (const row of rows) {
      const json = toJson(this.#viewOf(row), bigintAsText)
      room -= json.length + 1
      if (room < 0 && views.length) break
      views.push(JSON.parse(json))
      if (this.#hasRowTools) this.#remember(call, row)
    }
    return views
  }

  /** The rows that `ids` name, each once. `pathOf` says where an id stands in the input. */
  find(call: Call, ids: RowId[], pathOf: (at: number) => string): Target[] {
    const onScreen = this.#onScreen()
    const shown = this.#shownTo(call)
    const message = `No such row has been shown. Find it with ${this.#list().name} first.`
    const issues = ids.flatMap((id, at) =>
      onScreen.has(`${id}`) || shown.has(`${id}`) ? [] : [{ path: pathOf(at), message }],
    )
    if (issues.length) throw invalidInput(issues)

    return [...new Set(ids.map(String))].map((key) => {
      const row = onScreen.get(key) ?? shown.get(key)!
      // An action may take the row off the screen, and its retry must still find it.
      this.#remember(call, row)
      const id = this.#idOf(row)
      // A line break would pass for another row.
      const label = `${this.#list().label?.(row) ?? ''}`.replace(/\s+/g, ' ').trim() || key
      return { id, row, label, isOnScreen: onScreen.has(key), look: this.#lookOf(row) }
    })
  }

  assertUnchanged(targets: Target[]): void {
    const onScreen = this.#onScreen()
    const changed = targets.filter(({ id, isOnScreen, look }) => {
      const row = onScreen.get(`${id}`)
      return row ? this.#lookOf(row) !== look : isOnScreen
    })
    if (!changed.length) return
    const ids = changed.map(({ id }) => id).join(', ')
    throw new ToolError(
      'stale',
      `Rows changed in the meantime (${ids}), so nothing ran: read the list, then call again.`,
    )
  }

  /** `text` without the values that `rows` hold outside `columns`. A server's errors quote them. */
  redact(text: string, rows: readonly AnyRow[]): string {
    const visible = new Set(rows.flatMap((row) => textsIn(this.#viewOf(row))))
    return [...new Set(textsIn(rows))]
      .filter((each) => each.length >= MIN_HIDDEN_CHARS && !visible.has(each))
      .filter((each) => text.includes(each))
      .sort((a, b) => b.length - a.length)
      .reduce((rest, each) => rest.replaceAll(each, '[hidden]'), text)
  }

  /** What the agent may be told of a failure about `rows`. */
  redactFailure(failure: Failure, rows: readonly AnyRow[]): Failure {
    const { code, error, issues, retryAfterMs, done, failed } = failure
    const redact = (text: string): string => this.redact(text, rows)
    return {
      ok: false,
      code,
      error: redact(error),
      issues: issues?.map(({ path, message }) => ({ path, message: redact(message) })),
      retryAfterMs,
      done,
      failed: failed?.map(({ id, code, error }) => ({ id, code, error: redact(error) })),
    }
  }

  get #hasRowTools(): boolean {
    const { open, actions } = this.#list()
    return !!(open || actions?.length)
  }

  #idOf(row: AnyRow): RowId {
    const { rowId } = this.#list()
    const id = bigintAsText(rowId ? rowId(row) : row.id)
    if (isId(id)) return id
    throw new ToolError('failed', 'A row has no `id`, and the list has no `rowId` that gives one.')
  }

  #viewOf(row: AnyRow): AnyRow {
    const view = Object.fromEntries(this.#list().columns.map((column) => [column, row[column]]))
    return this.#hasRowTools ? { ...view, id: this.#idOf(row) } : view
  }

  /** The person sees more of a row than the agent does, so all of it counts where it can be read. */
  #lookOf(row: AnyRow): string {
    const visible = [this.#viewOf(row), this.#list().label?.(row)]
    try {
      return fingerprint([visible, row])
    } catch {
      return fingerprint(visible)
    }
  }

  #onScreen(): Map<string, AnyRow> {
    const { rows } = this.#list().model.get()
    return new Map(rows.map((row) => [`${this.#idOf(row)}`, row]))
  }

  #shownTo({ arrival: { caller } }: Call): Map<string, AnyRow> {
    if (!this.#shown.has(caller)) this.#shown.set(caller, new Map())
    return this.#shown.get(caller)!
  }

  #remember(call: Call, row: AnyRow): void {
    const shown = this.#shownTo(call)
    const key = `${this.#idOf(row)}`
    shown.delete(key)
    shown.set(key, row)
    if (shown.size > MAX_REMEMBERED) shown.delete(shown.keys().next().value!)
  }
}
