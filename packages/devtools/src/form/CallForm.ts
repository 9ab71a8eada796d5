import type { JsonSchema } from '@toolmount/core'
import type { HostedTool } from '@toolmount/core/internal'
import { snapshot, type Snapshot } from '../calls/snapshot.js'
import { fieldOf } from './fieldOf.js'

export interface Answer {
  outcome: string
  result: Snapshot
  /** The tool that commits the draft which this call prepared. */
  next?: string
}

/** Names a control. It has no spaces, so it also serves as an element's id. */
export const childPath = (path: string, key: string | number): string =>
  `${path}/${JSON.stringify(key)
    .replace(/^"|"$/g, '')
    .replace(/[\s/%]/g, encodeURIComponent)}`

export const ROOT_PATH = 'field'
const DRAFT_ID_PATH = childPath(ROOT_PATH, 'draftId')

/** Text that is no JSON goes as it is, and the tool's own validation says what it expected. */
function parseOrKeep(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return text
  }
}

/** A choice as the person would type it, so that it still reads right if the control changes. */
export const toText = (value: unknown): string =>
  typeof value === 'string' && value.trim() && parseOrKeep(value) === value
    ? value
    : (JSON.stringify(value) ?? '')

/** What the person typed for one tool. It is kept by path, so it outlasts the tool and its schema. */
export class CallForm {
  /** The latest that the tool published. */
  schema?: JsonSchema
  /** Fills `draftId` until the person types another. */
  draftId?: string
  mode: 'Form' | 'JSON' = 'Form'
  /** Undefined until the person edits it; until then the JSON follows the form. */
  typedJson?: string
  jsonError?: string
  pending?: AbortController
  answer?: Answer
  private readonly texts = new Map<string, string>()
  private readonly rows = new Map<string, number[]>()

  /** False for a schema that only JSON can fill. */
  get hasFields(): boolean {
    return fieldOf(this.schema ?? {}).kind === 'group'
  }

  get showsJson(): boolean {
    return this.mode === 'JSON' || !this.hasFields
  }

  get json(): string {
    return this.typedJson ?? JSON.stringify(this.values(), null, 2)
  }

  textAt(path: string): string {
    return this.texts.get(path) ?? ((path === DRAFT_ID_PATH && this.draftId) || '')
  }

  type(path: string, text: string): void {
    this.texts.set(path, text)
  }

  rowsAt(path: string): number[] {
    return this.rows.get(path) ?? []
  }

  /** Returns the new row's path. */
  addRow(path: string): string {
    const rows = this.rowsAt(path)
    const row = (rows.at(-1) ?? 0) + 1
    this.rows.set(path, [...rows, row])
    return childPath(path, row)
  }

  removeRow(path: string, row: number): void {
    this.rows.set(
      path,
      this.rowsAt(path).filter((each) => each !== row),
    )
    for (const typed of [this.texts, this.rows]) {
      for (const key of typed.keys()) {
        if (`${key}/`.startsWith(`${childPath(path, row)}/`)) typed.delete(key)
      }
    }
  }

  /** An id or an answer that was left from an earlier draft would pass for this one's. */
  followDraft(draftId: string): void {
    if (draftId !== this.draftId) this.reset()
    this.draftId = draftId
  }

  reset(): void {
    this.texts.clear()
    this.rows.clear()
    this.typedJson = this.jsonError = this.answer = undefined
  }

  async submit(tool: HostedTool): Promise<void> {
    if (this.pending) return
    let input: unknown
    this.answer = this.jsonError = undefined
    try {
      input = this.showsJson ? JSON.parse(this.json.trim() || '{}') : this.values()
    } catch (error) {
      this.jsonError = `This is not JSON, so nothing was sent. ${(error as Error).message}`
      return
    }
    this.pending = new AbortController()
    const result = await tool.execute(input, { signal: this.pending.signal })
    const { ok, code, status, next } = Object(result)
    this.pending = undefined
    this.answer = {
      outcome: ok === false && typeof code === 'string' ? code : 'ok',
      result: snapshot(result),
      next: status === 'draft_ready' && typeof next === 'string' ? next : undefined,
    }
  }

  cancel(): void {
    this.pending?.abort()
  }

  private values(): unknown {
    return this.hasFields ? this.valueAt(ROOT_PATH, this.schema!, true) : {}
  }

  /** An empty control is left out, unless it is a required group or list. */
  private valueAt(path: string, schema: JsonSchema, required?: boolean): unknown {
    const field = fieldOf(schema)
    if (field.kind === 'group') {
      const read = (key: string, each: JsonSchema, needed?: boolean): unknown =>
        this.valueAt(childPath(path, key), each, needed)
      if (!required && field.properties.every(([key, each]) => read(key, each) === undefined))
        return
      const entries = field.properties.map(
        ([key, each]) => [key, read(key, each, field.required.includes(key))] as const,
      )
      return Object.fromEntries(entries.filter(([, value]) => value !== undefined))
    }
    if (field.kind === 'list') {
      const items = this.rowsAt(path)
        .map((row) => this.valueAt(childPath(path, row), field.item))
        .filter((item) => item !== undefined)
      return items.length || required ? items : undefined
    }
    const text = this.textAt(path)
    if (field.kind === 'text') return text || undefined
    return text.trim() ? parseOrKeep(text) : undefined
  }
}
