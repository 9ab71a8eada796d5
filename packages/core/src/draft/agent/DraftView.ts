import { invalidInput } from '../../call/invalid.js'
import { buildSchema } from '../../schema/buildSchema.js'
import { convertModel } from '../../schema/convertModel.js'
import { alternatives, alternativesAt } from '../../schema/jsonSchema.js'
import { isSecret, withoutSecrets } from '../../schema/secrets.js'
import type { JsonSchema, Schema } from '../../schema/types.js'
import type { Issue } from '../../shared/types.js'
import { isPlainObject, mapValues } from '../../shared/values.js'
import type { Values } from '../DraftSource.js'
import { lookOf } from '../model/compare.js'

const UNMATCHED_ROWS =
  'A row that you changed or left out holds a value that you cannot see, which would be lost. Keep its id or its values, and add and remove rows in separate calls.'

/** What an agent may see of a draft's values: what is in `fields`, and no secret that it omits. */
export class DraftView {
  readonly #root: JsonSchema
  readonly #fields?: readonly string[]

  constructor({ schema, fields }: { schema: Schema; fields?: readonly string[] }) {
    this.#root = convertModel(buildSchema(schema))
    this.#fields = fields
  }

  /** Whether the schema has a field that is kept from the agent. */
  get hidesFields(): boolean {
    return withoutSecrets(this.#root, this.#fields) !== this.#root
  }

  /** Whether the value at this path, or one that holds it, is kept from the agent. */
  hides(path: string[]): boolean {
    const root = this.#root
    const names: string[] = []
    let schemas = alternatives(root, [root])
    return path.some((key, depth) => {
      const isRow = /^\d+$/.test(key) && schemas.some(({ type }) => type?.includes('array'))
      schemas = alternativesAt(root, schemas, isRow ? Number(key) : key)
      if (!isRow) names.push(key)
      if (this.#fields?.includes(names.join('.'))) return false
      return (!depth && !!this.#fields) || isSecret(key, schemas)
    })
  }

  hidesIssue({ path }: Issue): boolean {
    return !this.#fields?.includes(path) && this.hides(path.split('.'))
  }

  /** A copy without the hidden values. `onHidden` gets the path of each. */
  visible<T>(whole: T, onHidden?: (path: string) => void, path: string[] = []): T {
    const visit = (child: unknown, key: string | number): unknown =>
      this.visible(child, onHidden, [...path, String(key)])
    if (Array.isArray(whole)) return whole.map(visit) as T
    if (!isPlainObject(whole)) return whole
    const kept: [string, unknown][] = []
    for (const [key, child] of Object.entries(whole)) {
      if (this.hides([...path, key])) onHidden?.([...path, key].join('.'))
      else kept.push([key, visit(child, key)])
    }
    return Object.fromEntries(kept) as T
  }

  /** What the agent sent, with the hidden values of `old`, which it would otherwise erase. */
  keepHidden<T>(sent: T, old: unknown, path: string[] = []): T {
    if (Array.isArray(sent) && Array.isArray(old)) return this.#keepInRows(sent, old, path) as T
    if (!isPlainObject(sent) || !isPlainObject(old)) return sent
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

    const idOf = (row: unknown): unknown => (row as Values | null)?.id
    let addsRows = false
    const rows = sent.map((row, at) => {
      const [id, shown] = [idOf(row), look(row, at)]
      const match = [...left].find((each) => (id ? idOf(each.row) === id : each.look === shown))
      if (match) left.delete(match)
      else addsRows = true
      return this.keepHidden(row, match?.row, [...path, String(at)])
    })
    if (!addsRows || !holdsHidden()) return rows
    throw invalidInput([{ path: path.join('.'), message: UNMATCHED_ROWS }])
  }
}
