// Relations and selects: the agent names an id or a label, and the form holds an id or an object.
import type { Call } from '../../call/Call.js'
import { authorize } from '../../call/execute.js'
import { invalidInput, MAX_ISSUES } from '../../call/failure.js'
import { isBlank, isChoiceIn, lookOf, nameOf, valueAt, type Values } from '../../ledger/values.js'
import { within } from '../../page/clock.js'
import { unref } from '../../shared/json.js'
import { clip } from '../../shared/text.js'
import { ToolError } from '../../shared/ToolError.js'
import type { Issue } from '../../shared/types.js'
import { isPlainObject, isRecord, mapValues } from '../../shared/values.js'
import type { Choice, ChoiceSource } from '../types.js'

const MAX_CANDIDATES = 10
const MAX_LABEL_CHARS = 200
/** Each is a request to the app's server. */
const MAX_SEARCHES = 50
const SEARCH_MS = 10_000
/** A label is only a help, so nothing waits long for one. */
const LABELS_MS = 3000

interface Options {
  choices?: Partial<Record<string, ChoiceSource>>
}

/** One id, label or held value in a field that has choices. */
interface Item {
  field: string
  path: string[]
  value: unknown
}

const fold = (text: unknown): string =>
  String(text).normalize().trim().replace(/\s+/g, ' ').toLowerCase()

const valueOf = ({ id, value = id }: Choice): unknown => value

const isId = (value: unknown): value is Choice['id'] => /^(string|number)$/.test(typeof value)

/** A held object may be another copy of the choice's, with other keys. */
const standsFor = (choice: Choice, held: unknown): boolean =>
  lookOf(valueOf(choice)) === lookOf(held) ||
  (isRecord(held) && lookOf(held.id) === lookOf(choice.id))

/** What a search might find a held value by. */
const wordsFor = (held: unknown): Choice['id'][] =>
  (isRecord(held) ? (isId(held.id) ? [held.id] : Object.values(held)) : [held])
    .filter(isId)
    .slice(0, 3)

const distinct = (choices: readonly Choice[]): Choice[] => [
  ...new Map(choices.map((choice) => [String(choice.id), choice])).values(),
]

/** What one draft knows of its `choices`. */
export class Choices {
  readonly #readOptions: () => Options
  /** What searches have found, by field and held value. */
  readonly #found = new Map<string, Choice>()
  /** The ids that the agent has been given as candidates, and so means as ids. */
  readonly #offered = new Set<string>()

  constructor(readOptions: () => Options) {
    this.#readOptions = readOptions
  }

  forget(): void {
    this.#found.clear()
    this.#offered.clear()
  }

  /** The agent's input with the form's own values in it. It throws unless each names one choice. */
  async resolve(call: Call, sent: Values, current: Values): Promise<Values> {
    const items = this.#itemsIn(sent)
    if (!items.length) return sent
    const searches = new Map<string, Promise<readonly Choice[]>>()
    const keyOf = ({ field, value }: Item): string => lookOf([field, value])
    const searched = items.filter(({ field }) => typeof this.#sourceOf(field) === 'function')
    if (new Set(searched.map(keyOf)).size > MAX_SEARCHES) {
      const message = `One call can look up ${MAX_SEARCHES} choices.`
      throw invalidInput([{ path: searched.at(-1)!.field, message }])
    }
    for (const item of items.filter(({ value }) => isId(value))) {
      if (searches.has(keyOf(item))) continue
      searches.set(keyOf(item), this.#search(item.field, item.value, call.signal))
    }
    call.stopAt(Math.min(Date.now() + SEARCH_MS, call.deadlines.startBy))
    await call.wait(Promise.all(searches.values()))
    call.stopAt(call.deadlines.startBy)

    const held = this.#itemsIn(current)
    const picked = new Map<string, unknown>()
    const issues: Issue[] = []
    for (const item of items) {
      const found = await searches.get(keyOf(item))
      const verdict = found
        ? this.#pick(item, found, held)
        : { message: 'Expected an id or a label.' }
      if ('value' in verdict) picked.set(keyOf(item), verdict.value)
      else issues.push({ path: item.path.join('.'), ...verdict })
    }
    if (!issues.length) return this.#map(sent, (item) => picked.get(keyOf(item))) as Values

    // Candidates are the app's data, so the agent must be allowed to read the form.
    await authorize(call, {})
    const { code, message } = invalidInput(issues)
    throw new ToolError(code, message, { issues: issues.slice(0, MAX_ISSUES) })
  }

  /** Looks for the labels of what these values hold. One that is not found goes without. */
  async findLabels(call: Call, ...wholes: Values[]): Promise<void> {
    const unknown = wholes
      .flatMap((whole) => this.#itemsIn(whole))
      .filter((item) => typeof this.#sourceOf(item.field) === 'function' && !this.#choiceOf(item))
    if (!unknown.length) return
    const stop = new AbortController()
    const find = async ({ field, value }: Item): Promise<void> => {
      for (const words of wordsFor(value)) {
        const found = await this.#search(field, words, stop.signal)
        const choice = found.find((each) => standsFor(each, value))
        if (choice && call.isCurrent) return void this.#found.set(lookOf([field, value]), choice)
      }
    }
    const each = new Map(unknown.map((item) => [lookOf([item.field, item.value]), item]))
    const finds = [...each.values()].slice(0, MAX_SEARCHES).map(find)
    await call.wait(within(LABELS_MS, Promise.allSettled(finds))).finally(() => stop.abort())
  }

  /** The values as the agent sees them. Of an object it learns the id alone. */
  toIds<T>(whole: T, path?: string[]): T {
    return this.#map(whole, (item) => this.#idOf(item), path) as T
  }

  /** The values as the person reads them. With `withIds`, namesakes can be told apart. */
  toLabels(whole: unknown, path: string[], withIds = false): unknown {
    const toLabel = (item: Item): unknown => {
      const choice = this.#choiceOf(item)
      if (!choice) return this.#idOf(item) ?? '…'
      return withIds ? `${choice.label} (${choice.id})` : choice.label
    }
    return this.#map(whole, toLabel, path)
  }

  /** The answer's `labels`. A list's are in its order, with `null` for one that was not found. */
  labelsOf(whole: Values): Record<string, unknown> | undefined {
    const labels = new Map<string, unknown>()
    for (const item of this.#itemsIn(whole)) {
      const choice = this.#choiceOf(item)
      const label = choice ? clip(choice.label, MAX_LABEL_CHARS) : null
      if (item.path.join('.') === item.field) labels.set(item.field, label ?? undefined)
      else labels.set(item.field, [...((labels.get(item.field) ?? []) as unknown[]), label])
    }
    return labels.size ? Object.fromEntries(labels) : undefined
  }

  #pick(
    { field, value }: Item,
    found: readonly Choice[],
    held: Item[],
  ): { value: unknown } | Omit<Issue, 'path'> {
    const words = fold(value)
    const exact = distinct(found.filter(({ id, label }) => [id, label].map(fold).includes(words)))
    const isOffered = ({ id }: Choice): boolean =>
      String(id) === String(value) && this.#offered.has(lookOf([field, id]))
    const choice = exact.length === 1 ? exact[0] : exact.find(isOffered)
    if (choice) {
      this.#found.set(lookOf([field, valueOf(choice)]), choice)
      // The form's own copy of an object stays, or to name it again would be a change.
      const kept = held.find((each) => each.field === field && standsFor(choice, each.value))
      return kept ?? { value: valueOf(choice) }
    }
    // A search need not find what a record already holds, such as an archived tag.
    const kept = held.find((each) => each.field === field && fold(this.#idOf(each)) === words)
    if (kept && !exact.length) return kept

    const isNear = ({ label }: Choice): boolean =>
      words.split(' ').some((word) => fold(label).includes(word))
    const near = exact.length ? exact : distinct([...found.filter(isNear), ...found])
    const candidates = near
      .slice(0, MAX_CANDIDATES)
      .map(({ id, label }) => ({ id, label: clip(label, MAX_LABEL_CHARS) }))
    for (const { id } of candidates) this.#offered.add(lookOf([field, id]))
    if (!candidates.length) return { message: 'Nothing has this id or label.' }
    const message = exact.length
      ? `${exact.length} choices match: ask the person which is meant, and send its id.`
      : 'Nothing has exactly this id or label: send the id of a candidate, if one is meant.'
    return { message, candidates }
  }

  #sourceOf(field: string): ChoiceSource {
    return (unref(this.#readOptions().choices?.[field]) ?? []) as ChoiceSource
  }

  async #search(field: string, words: unknown, signal: AbortSignal): Promise<readonly Choice[]> {
    const source = this.#sourceOf(field)
    return typeof source === 'function' ? source(String(words).trim(), { signal }) : source
  }

  #choiceOf({ field, value }: Item): Choice | undefined {
    const source = this.#sourceOf(field)
    if (typeof source === 'function') return this.#found.get(lookOf([field, value]))
    return source.find((choice) => standsFor(choice, value))
  }

  #idOf(item: Item): Choice['id'] | undefined {
    const id = this.#choiceOf(item)?.id ?? valueAt(item.value, isRecord(item.value) ? ['id'] : [])
    return isId(id) ? id : undefined
  }

  #itemsIn(whole: Values): Item[] {
    const items: Item[] = []
    this.#map(whole, (item) => items.push(item))
    return items
  }

  /** A copy, with `convert` applied to each value that stands for a choice. */
  #map(whole: unknown, convert: (item: Item) => unknown, from: string[] = []): unknown {
    const options = this.#readOptions()
    if (!options.choices) return whole
    const isChoice = isChoiceIn(options)
    function visit(value: unknown, path: string[]): unknown {
      if (Array.isArray(value)) return value.map((row, at) => visit(row, [...path, String(at)]))
      if (isChoice(path))
        return isBlank(value) ? value : convert({ field: nameOf(path), path, value })
      if (!isPlainObject(value)) return value
      return mapValues(value, (child, key) => visit(child, [...path, key]))
    }
    return visit(whole, from)
  }
}
