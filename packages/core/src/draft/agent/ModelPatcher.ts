import type { Call } from '../../call/Call.js'
import { EditGuard } from '../../call/EditGuard.js'
import { limitIssues } from '../../call/invalid.js'
import { watchPage } from '../../page/waitForPage.js'
import type { DeclaredTool } from '../../runtime/types.js'
import { buildSchema } from '../../schema/buildSchema.js'
import { mapDays, writeDay } from '../../schema/days.js'
import { toJsonSchema } from '../../schema/toJsonSchema.js'
import type { BuiltSchema, JsonSchema, Schema } from '../../schema/types.js'
import { validate } from '../../schema/validate.js'
import { fingerprint } from '../../shared/fingerprint.js'
import type { Issue } from '../../shared/types.js'
import type { DraftLink, Preparation, Values } from '../DraftSource.js'
import { differingFields, lookOf } from '../model/compare.js'
import { distinctIssues } from '../model/issues.js'
import { DraftView } from './DraftView.js'
import { hideIssues } from './hideIssues.js'
import { readPatch } from './readPatch.js'

/** The app's form, as the patcher uses it. */
export interface PatchedForm {
  /** A copy, which no later change reaches. */
  get(): Values
  set(patch: Values): Promise<void>
  validate(): Promise<Issue[]>
  /** The fields that differ from the record, whoever changed them. */
  unsavedFields(values: Values): readonly string[]
}

type Answer = Awaited<ReturnType<Preparation['write']>>

const pick = (values: Values, isPicked: (field: string) => boolean): Values =>
  Object.fromEntries(Object.entries(values).filter(([field]) => isPicked(field)))

/** The agent's side of a model: what it may see, what it has seen, and its patches. */
export class ModelPatcher {
  readonly #draft: DraftLink
  readonly #form: PatchedForm
  /** One for each field that the person has edited. */
  readonly #guards = new Map<string, EditGuard>()
  /** How the fields looked that the agent wrote. */
  readonly #written = new Map<string, string>()
  /** The values when they were last looked at, from the first prepare on. */
  #known?: Values
  #prepareTool?: DeclaredTool

  constructor(draft: DraftLink, form: PatchedForm) {
    this.#draft = draft
    this.#form = form
  }

  /** It is read anew each time, since `fields` can change. */
  get #patchJson(): JsonSchema {
    const input = this.#prepareTool?.description?.input
    return input ? toJsonSchema(input, 'input') : { properties: {} }
  }

  get #view(): DraftView {
    return new DraftView(this.#draft.options())
  }

  async readPrepare(call: Call, schema: Schema): Promise<Preparation> {
    this.#prepareTool = call.declaration
    const built = buildSchema(schema)
    const patch = await readPatch(call, this.#patchJson, built, this.#view, this.#form.get())
    return {
      sent: patch,
      assertSeen: () => this.#assertSeen(call, patch),
      write: () => this.#write(call, patch, built),
    }
  }

  visibleValues(values: Values): Values {
    const json = this.#patchJson
    const visible = pick(values, (field) => Object.hasOwn(json.properties!, field))
    return mapDays(json, this.#view.visible(visible), (day) =>
      day instanceof Date ? writeDay(day) : day,
    )
  }

  visibleIssues(issues: Issue[]): Issue[] {
    return hideIssues(this.#patchJson.properties!, this.#view, issues)
  }

  wrote(field: string, value: unknown): boolean {
    return this.#written.get(field) === lookOf(value)
  }

  /** A model announces no changes, so the person's edits are found by comparison. */
  noticeEdits(values: Values): void {
    if (!this.#known) return
    const edited = differingFields(this.#known, values)
    this.#known = values
    this.#markEdited(edited)
    if (edited.length) this.#draft.note('edited')
  }

  reset(): void {
    this.#known = undefined
    this.#guards.clear()
    this.#written.clear()
  }

  #markEdited(fields: readonly string[]): void {
    for (const field of fields) {
      if (!this.#guards.has(field)) this.#guards.set(field, new EditGuard())
      this.#guards.get(field)!.edited()
    }
  }

  #assertSeen(call: Call, patch: Values): void {
    const values = this.#form.get()
    if (this.#known) this.noticeEdits(values)
    else this.#markEdited(this.#form.unsavedFields(values))
    this.#known = values

    const overwritten = differingFields(values, { ...values, ...patch })
    const guard = overwritten
      .map((field) => this.#guards.get(field))
      .find((each) => each?.isUnseenBy(call))
    if (!guard) return
    this.#showEdits(call)
    guard.assertSeen(call, { draftId: this.#draft.id(), draft: this.visibleValues(values) })
  }

  /** An answer shows every field, and not only those that the call was about. */
  #showEdits(call: Call): void {
    for (const guard of this.#guards.values()) guard.showIn(call)
  }

  async #write(call: Call, patch: Values, schema: BuiltSchema): Promise<Answer> {
    const before = this.#form.get()
    const changes = pick(patch, (field) => fingerprint(patch[field]) !== fingerprint(before[field]))
    const isChange = Object.keys(changes).length > 0
    if (isChange) await this.#writeAndRender(call, changes, before)

    const values = this.#form.get()
    const [{ issues = [] }, appIssues] = await Promise.all([
      validate(schema, values),
      this.#form.validate(),
    ])
    assertSameRecord(call)
    if (isChange) this.#draft.renew()
    else this.#draft.open()
    this.#showEdits(call)
    const visible = limitIssues(this.visibleIssues(distinctIssues([...issues, ...appIssues])))
    return { draft: this.visibleValues(values), ...(visible.length > 0 && { issues: visible }) }
  }

  async #writeAndRender(call: Call, changes: Values, before: Values): Promise<void> {
    const waitForPage = watchPage(call.declaration.owner.watchRender)
    let accepted: Values
    try {
      await this.#form.set(changes)
      accepted = this.#form.get()
    } finally {
      await waitForPage(call.deadlines.answerBy)
    }
    assertSameRecord(call)

    // The form may reformat or refuse a value. Any other change in the meantime is the person's.
    const values = this.#form.get()
    const own = pick(changes, (field) =>
      [changes, accepted, before].some((stage) => lookOf(stage[field]) === lookOf(values[field])),
    )
    const known = { ...this.#known }
    for (const field of Object.keys(own)) {
      known[field] = values[field]
      this.#written.set(field, lookOf(values[field]))
      this.#guards.delete(field)
    }
    this.#markEdited(differingFields(known, values))
    this.#known = values
  }
}

/** What the form holds after a change of record is not this call's to read. */
function assertSameRecord(call: Call): void {
  call.checkpoint()
  call.signal.throwIfAborted()
}
