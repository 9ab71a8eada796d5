import { nextTask } from '../page/clock.js'
import { isPlainObject } from '../shared/values.js'
import type { Entry, FieldChange, Ledger, Snapshot } from './Ledger.js'
import { changedPaths, deepCopy, lookOf, valueAt, type IsWhole, type Values } from './values.js'

/** A field that holds something of the agent's. */
interface Written {
  /** What it would hold without that. */
  without: unknown
  /** What the record holds. The ledger takes a field that the app has added to for the record's. */
  record: unknown
}

interface Form {
  show(changes: readonly FieldChange[]): void
  isWhole?: IsWhole
  /** Whether the form's library counts the field as changed since its load. */
  isEdited?(name: string): boolean | undefined
  /** Whether a load may pass for an edit. */
  missesLoads?(): boolean
}

/** A copy of `whole` that has what `source` has at `path`. */
function copyAt(whole: unknown, source: unknown, [key, ...rest]: string[]): unknown {
  if (key === undefined) return source
  const { [key]: old, ...others } = isPlainObject(whole) ? whole : {}
  const value = copyAt(old, valueAt(source, [key]), rest)
  return value === undefined ? others : { ...(whole as Values), [key]: value }
}

const copyAll = (whole: unknown, source: unknown, paths: string[][]): unknown =>
  paths.reduce((value, path) => copyAt(value, source, path), whole)

/** The agent's changes to a ledger's fields that still stand, and what each has replaced. */
export class AgentChanges {
  readonly #ledger: Ledger
  readonly #form: Form
  readonly #written = new Map<string, Written>()
  #shown = lookOf([])
  #isShowDue = false

  constructor(ledger: Ledger, form: Form) {
    this.#ledger = ledger
    this.#form = form
    ledger.follower = this
  }

  onWrite(name: string, entry: Entry, old?: Entry): void {
    const { by, now } = entry
    const written = this.#written.get(name)
    const isNews = now.look !== old?.now.look
    if (by === 'agent' && !written) {
      this.#written.set(name, { without: old?.now.value, record: entry.saved?.value })
    } else if (!written) return
    // The app has loaded the very value, which is then the record's.
    else if (by === 'app' && !isNews) this.#written.delete(name)
    // An edited field that the app rewrites, as to tidy it, is no less the agent's.
    else if (by === 'person' || (by === 'app' && !this.#form.isEdited?.(name))) {
      const paths = this.#changedPaths(name, old?.now.value, now.value)
      written.without = copyAll(written.without, now.value, paths)
      if (by === 'app') written.record = copyAll(written.record, now.value, paths)
    }
    if (!this.#standing(name).length) this.#written.delete(name)
    this.#showSoon()
  }

  /** What the agent has written since the snapshot still stands. */
  onSaved({ fields }: Snapshot): void {
    for (const [name, { value }] of fields) {
      const written = this.#written.get(name)
      if (!written) continue
      const now = this.#now(name)
      const isSaved = (path: string[]): boolean =>
        lookOf(valueAt(value, path)) === lookOf(valueAt(now, path))
      written.without = copyAll(written.without, now, this.#standing(name).filter(isSaved))
      written.record = value
      if (!this.#standing(name).length) this.#written.delete(name)
    }
    this.show()
  }

  onLeave(): void {
    this.#written.clear()
    this.show()
  }

  /** What the record holds in a field. */
  recordOf(name: string): unknown {
    const written = this.#written.get(name)
    if (!written) return this.#ledger.fields.get(name)?.saved?.value
    const { record, without } = written
    // What passed for the person's edit may have been a refetch, which the agent would undo unseen.
    const isBack = (path: string[]): boolean =>
      lookOf(valueAt(record, path)) === lookOf(valueAt(this.#now(name), path))
    if (!this.#form.missesLoads?.()) return record
    return copyAll(record, without, this.#standing(name).filter(isBack))
  }

  /** The top-level values that would take back the change of `field` and those beneath it, or all. */
  toRevert(field?: string): Values {
    const patch = [...this.#written].flatMap(([name, { without }]) => {
      const all = this.#standing(name)
      const paths = all.filter(
        (path) => field === undefined || `${[name, ...path].join('.')}.`.startsWith(`${field}.`),
      )
      const value = paths.length < all.length ? copyAll(this.#now(name), without, paths) : without
      return paths.length ? [[name, value]] : []
    })
    return Object.fromEntries(patch)
  }

  /** Tells the form, if the changes are not those that it has. */
  show(): void {
    const changes = [...this.#written].flatMap(([name, { without }]) =>
      this.#standing(name).map((path) => ({
        field: [name, ...path].join('.'),
        from: valueAt(without, path),
        to: valueAt(this.#now(name), path),
      })),
    )
    const look = lookOf(changes)
    if (look !== this.#shown) this.#form.show(deepCopy(changes))
    this.#shown = look
  }

  /** A render in the middle of an `input` event would put the old text back in a controlled input. */
  #showSoon(): void {
    if (this.#isShowDue) return
    this.#isShowDue = true
    void nextTask().then(() => {
      this.#isShowDue = false
      this.show()
    })
  }

  #now(name: string): unknown {
    return this.#ledger.fields.get(name)?.now.value
  }

  /** The paths within a field at which it holds the agent's value. */
  #standing(name: string): string[][] {
    const written = this.#written.get(name)
    return written ? this.#changedPaths(name, written.without, this.#now(name)) : []
  }

  #changedPaths(name: string, before: unknown, after: unknown): string[][] {
    return changedPaths(before, after, (path) => !!this.#form.isWhole?.([name, ...path]))
  }
}
