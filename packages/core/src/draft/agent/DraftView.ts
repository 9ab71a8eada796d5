import { invalidInput, limitIssues } from '../../call/failure.js'
import {
  isBlank,
  isChoiceIn,
  lookOf,
  nameOf,
  type IsWhole,
  type Values,
} from '../../ledger/values.js'
import { buildSchema } from '../../schema/buildSchema.js'
import { convertModel } from '../../schema/convertModel.js'
import { mapDays, writeDay } from '../../schema/days.js'
import { admitsKey, alternatives, alternativesAt, declaredKeys } from '../../schema/alternatives.js'
import { patchSchema } from '../../schema/patchSchema.js'
import { isSecret, withoutSecrets } from '../../schema/secrets.js'
import { toJsonSchema } from '../../schema/toJsonSchema.js'
import type { JsonSchema, Schema } from '../../schema/types.js'
import type { Issue } from '../../shared/types.js'
import { inWords, isPlainObject, isRecord, mapValues } from '../../shared/values.js'
import type { DraftOptions } from '../types.js'
import { Choices } from './Choices.js'

const UNMATCHED_ROWS =
  'A row that you changed or left out holds a value that you cannot see, which would be lost. Keep its id or its values, and add and remove rows in separate calls.'

const NEEDS_PERSON: Issue = {
  path: '',
  message: 'A field that you cannot see or set needs the person: ask them to check the form.',
}

/** An instance of a class is sent as its keys too, unless it has a JSON form of its own. */
const hasKeys = (value: unknown): value is Values =>
  isPlainObject(value) || (isRecord(value) && !value.toJSON && Object.keys(value).length > 0)

/** What an agent may see of a draft: what the schema declares within `fields`, and no secret. */
export class DraftView {
  readonly root: JsonSchema
  readonly isChoice: IsWhole
  readonly choices: Choices
  readonly #options: DraftOptions<Schema>
  readonly #isKnown: (name: string) => boolean

  /** `isKnown` admits a key that the schema does not declare. */
  constructor(
    options: DraftOptions<Schema>,
    isKnown: (name: string) => boolean,
    choices = new Choices(() => options),
  ) {
    this.isChoice = isChoiceIn(options)
    this.choices = choices
    this.root = convertModel(buildSchema(options.schema))
    this.#options = options
    this.#isKnown = isKnown
  }

  /** What the agent may send to a draft with a model. */
  get patchJson(): JsonSchema {
    const { schema, fields, choices = {} } = this.#options
    return toJsonSchema(patchSchema(buildSchema(schema), fields, Object.keys(choices)), 'input')
  }

  /** Whether the schema has a field that is kept from the agent. */
  get hidesFields(): boolean {
    return withoutSecrets(this.root, this.#options.fields) !== this.root
  }

  /** Whether the value at this path, or one that holds it, is kept from the agent. */
  hides(path: string[]): boolean {
    const { root } = this
    const { fields, model } = this.#options
    const names: string[] = []
    let parents = alternatives(root, [root])
    return path.some((key, depth) => {
      const isRow = /^\d+$/.test(key) && parents.some(({ type }) => type?.includes('array'))
      const isDeclared =
        model && !depth
          ? parents.some(({ properties = {} }) => Object.hasOwn(properties, key))
          : isRow || !parents.some(({ properties }) => properties) || admitsKey(parents, key)
      parents = alternativesAt(root, parents, isRow ? Number(key) : key)
      if (!isRow) names.push(key)
      const name = names.join('.')
      if (fields?.includes(name)) return false
      return (!depth && !!fields) || isSecret(key, parents) || !(isDeclared || this.#isKnown(name))
    })
  }

  hidesIssue({ path }: Issue): boolean {
    const { fields, model } = this.#options
    if (!path) return !!model || this.hidesFields
    const isField = fields?.includes(path) || declaredKeys([this.root]).includes(path)
    return this.hides(isField && !this.hides([path]) ? [path] : path.split('.'))
  }

  /** A message can quote a value, so those that the agent may not see become one fixed sentence. */
  issues(all: Issue[]): Issue[] {
    const visible = all.filter((issue) => !this.hidesIssue(issue))
    return limitIssues(visible.length < all.length ? [...visible, NEEDS_PERSON] : visible)
  }

  /** The values as an answer's `draft` has them. */
  values(all: Values): Values {
    const visible = this.idsAt(all, [])
    if (!this.#options.model) return visible
    return mapDays(this.patchJson, visible, (day) => (day instanceof Date ? writeDay(day) : day))
  }

  /** What the agent sees of the value at a path. */
  idsAt<T>(value: T, path: string[]): T {
    return this.visible(this.choices.toIds(value, path), undefined, path)
  }

  /** The same for the person, who reads a choice's label. */
  labelsAt(value: unknown, path: string[], withIds: boolean): unknown {
    return this.visible(this.choices.toLabels(value, path, withIds), undefined, path)
  }

  /** The schema's titles along a path, or else its keys in words. */
  labelOf(path: string[]): string {
    const { root } = this
    let schemas = alternatives(root, [root])
    const titleOf = (key: string): string => {
      schemas = alternativesAt(root, schemas, key)
      return String(schemas.find(({ title }) => title)?.title ?? inWords(key))
    }
    return path.map(titleOf).join(' › ')
  }

  /** The top-level fields that the agent sees anything of, each whole. */
  shownFields(all: Values): Values {
    return Object.fromEntries(Object.entries(all).filter(([name]) => !this.hides([name])))
  }

  /** A copy without the hidden values. `onHidden` gets each. */
  visible<T>(
    whole: T,
    onHidden?: (path: string[], value: unknown) => void,
    path: string[] = [],
  ): T {
    const visit = (child: unknown, key: string | number): unknown =>
      this.visible(child, onHidden, [...path, String(key)])
    if (Array.isArray(whole)) return whole.map(visit) as T
    // A choice is written whole, and `toIds` keeps its keys from the agent.
    if (!hasKeys(whole) || this.isChoice(path)) return whole
    const kept: [string, unknown][] = []
    for (const [key, child] of Object.entries(whole)) {
      if (this.hides([...path, key])) onHidden?.([...path, key], child)
      else kept.push([key, visit(child, key)])
    }
    return Object.fromEntries(kept) as T
  }

  /** What `execute` returned, without the hidden parts of the record that it has saved. */
  result(returned: unknown, values: Values): unknown {
    const declared = declaredKeys(alternatives(this.root, [this.root]))
    const names = new Set(declared.filter((key) => this.hides([key])))
    // The record may come wrapped, as in `{ data }`, so its values are looked for at any depth.
    const pairs = new Set<string>()
    function noteHidden(path: string[], value: unknown): void {
      names.add(nameOf(path))
      if (!isBlank(value)) pairs.add(lookOf([path.at(-1), value]))
    }
    this.visible(values, noteHidden)
    const choices = Object.keys(this.#options.choices ?? {})
    const visit = (value: unknown, path: string[]): unknown => {
      const choice = choices.find((name) => `.${nameOf(path)}`.endsWith(`.${name}`))
      if (choice) return this.choices.toIds(value, choice.split('.'))
      if (Array.isArray(value)) return value.map((row) => visit(row, path))
      if (!isRecord(value)) return value
      const kept = Object.entries(value).filter(
        ([key, child]) => !names.has(nameOf([...path, key])) && !pairs.has(lookOf([key, child])),
      )
      return Object.fromEntries(kept.map(([key, child]) => [key, visit(child, [...path, key])]))
    }
    return names.size || choices.length ? visit(returned, []) : returned
  }

  /** What the agent sent, with the hidden values of `old`, which it would otherwise erase. */
  keepHidden<T>(sent: T, old: unknown, path: string[] = []): T {
    if (this.isChoice(path)) return sent
    if (Array.isArray(sent) && Array.isArray(old)) return this.#keepInRows(sent, old, path) as T
    if (!isPlainObject(sent) || !hasKeys(old)) return sent
    const hidden = Object.entries(old).filter(([key]) => this.hides([...path, key]))
    const shown = mapValues(sent, (child, key) => this.keepHidden(child, old[key], [...path, key]))
    return { ...shown, ...Object.fromEntries(hidden) } as T
  }

  /** A row is known by its `id`, or else by all that the agent sees of it. */
  #keepInRows(sent: unknown[], old: unknown[], path: string[]): unknown[] {
    const look = (row: unknown, at: number): string =>
      lookOf(this.visible(row, undefined, [...path, String(at)]))
    const left = new Set(old.map((row, at) => ({ row, look: look(row, at) })))
    const holdsHidden = (): boolean => [...left].some((each) => each.look !== lookOf(each.row))
    if (!holdsHidden()) return sent

    const idOf = (row: unknown): unknown => (row as Values | null)?.id ?? undefined
    let addsRows = false
    const rows = sent.map((row, at) => {
      const [id, shown] = [idOf(row), look(row, at)]
      const match = [...left].find((each) =>
        id === undefined ? each.look === shown : idOf(each.row) === id,
      )
      if (match) left.delete(match)
      else addsRows = true
      return this.keepHidden(row, match?.row, [...path, String(at)])
    })
    if (!addsRows || !holdsHidden()) return rows
    throw invalidInput([{ path: path.join('.'), message: UNMATCHED_ROWS }])
  }
}
