import type { Call } from '../../call/Call.js'
import { yieldToRender } from '../../page/yieldToRender.js'
import { buildSchema, isStandard } from '../../schema/buildSchema.js'
import type { Schema } from '../../schema/types.js'
import { loadValidator } from '../../schema/validate.js'
import { harmlessly } from '../../shared/harmlessly.js'
import type { Issue } from '../../shared/types.js'
import type { ModelPatcher, PatchedForm } from '../agent/ModelPatcher.js'
import { draftHalf } from '../draftHalf.js'
import type { DraftLink, DraftSource, Preparation, Reading, Values } from '../DraftSource.js'
import type { DraftModel } from '../types.js'
import { deepCopy, differingFields, lookOf, withoutUndefined } from './compare.js'
import { toDottedPath } from './issues.js'
import { SavedValues } from './SavedValues.js'

const DOUBLE_CLICK_MS = 500

/** The values of a draft over the app's own form, which holds the only copy of them. */
export class ModelSource implements DraftSource, PatchedForm {
  readonly #draft: DraftLink
  readonly #saved = new SavedValues(() => this.read().version)
  /** The record as it was loaded or last saved. */
  #original?: Values
  /** The values when the draft last ended, which the form library may still count as edited. */
  #settled?: Values
  /** The saved fields that the form library still compares with the record as it was loaded. */
  #savedEdits: readonly string[] = []
  /** Until then, a press may be the second half of a double click on an edited form. */
  #doubleClickEnd = 0
  /** Made by an agent's first prepare. The person's own button needs none of it. */
  #patcher?: ModelPatcher

  constructor(draft: DraftLink) {
    this.#draft = draft
  }

  get #model(): DraftModel {
    return this.#draft.options().model as DraftModel
  }

  get(): Values {
    return withoutUndefined(deepCopy({ ...this.#model.get() }) as Values)
  }

  async set(patch: Values): Promise<void> {
    await this.#model.set(deepCopy(patch) as Values)
  }

  async validate(): Promise<Issue[]> {
    const issues = (await this.#model.validate?.()) ?? []
    return issues.map(({ path, message }) => ({ path: toDottedPath(path), message }))
  }

  unsavedFields(values: Values): readonly string[] {
    const edited = this.#model.edited?.() ?? differingFields(this.#original ?? values, values)
    const settled = this.#settled
    if (!settled) return edited
    // Typing the old value back is an edit too, though the library then sees none.
    const candidates = new Set([...edited, ...this.#savedEdits])
    return [...candidates].filter((field) => lookOf(settled[field]) !== lookOf(values[field]))
  }

  /** The record has loaded, so changes count from here. */
  begin(schema: Schema): void {
    if (this.#original) return
    this.#original = this.get()
    // Now, so that the person's button works if the connection is lost later.
    if (!isStandard(buildSchema(schema))) loadValidator().catch(() => {})
  }

  /** The component has gone, or is hidden. */
  pause(): void {
    this.#saved.stopWatching()
  }

  leaveRecord(): void {
    this.#original = this.#settled = undefined
    this.#savedEdits = []
    this.#doubleClickEnd = 0
    this.#saved.forget()
    this.clear()
  }

  /** What the form holds now is no longer the person's unsent work. */
  discard(): void {
    this.#settled = this.get()
  }

  hasUnsentEdit(): boolean {
    if (!this.#original) return false
    const values = this.get()
    return this.unsavedFields(values).some((field) => !this.#patcher?.wrote(field, values[field]))
  }

  edit(patch: Values): void {
    harmlessly(() => this.set(patch))
  }

  readPrepare(call: Call, schema: Schema): Promise<Preparation> {
    this.#patcher ??= new draftHalf.code!.ModelPatcher(this.#draft, this)
    return this.#patcher.readPrepare(call, schema)
  }

  read(): Reading {
    const values = this.get()
    return { values, version: lookOf(values) }
  }

  whyUnavailable({ version }: Reading): string | undefined {
    // An app that resets its form to the server's reply may change the values a little.
    const wasJustReset = Date.now() < this.#doubleClickEnd && !this.#model.edited?.().length
    if (!this.#saved.has(version) && !wasJustReset) return undefined
    return 'These values have been saved already, and nothing has changed since.'
  }

  visibleValues(): Values | undefined {
    return this.#patcher?.visibleValues(this.get())
  }

  visibleIssues(issues: Issue[]): Issue[] {
    return this.#patcher?.visibleIssues(issues) ?? []
  }

  startSending({ values, version }: Reading, call: Call): () => { hasLeftovers: boolean } {
    this.#patcher?.noticeEdits(values)
    const wasEdited = !!this.#model.edited?.().length
    return () => {
      this.#original = this.#settled = values
      this.#doubleClickEnd = wasEdited ? call.arrival.at + DOUBLE_CLICK_MS : 0
      this.#saved.remember(version)
      harmlessly(() => this.#noteSavedEdits(values))
      return { hasLeftovers: false }
    }
  }

  clear(): void {
    this.#patcher?.reset()
  }

  /** After a render, since an app that resets its form does so when it hears of the success. */
  async #noteSavedEdits(saved: Values): Promise<void> {
    this.#savedEdits = []
    await yieldToRender()
    if (this.#settled !== saved) return
    const edited = this.#model.edited?.()
    if (edited?.length) this.#savedEdits = edited
    // In a form that was emptied, typing the saved values again is an edit.
    else if (edited) this.#settled = this.get()
  }
}
