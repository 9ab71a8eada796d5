// The agent's half of `useDraft`: what each call to its two tools does.
import type { Call } from '../../call/Call.js'
import type { CallInput } from '../../call/CallInput.js'
import { confirmerOf } from '../../confirm/confirmerOf.js'
import type { RequestChange } from '../../definition/tool.js'
import { parseInput } from '../../host/callFlow.js'
import { AgentChanges } from '../../ledger/AgentChanges.js'
import { assertSeen, showIn } from '../../ledger/conflicts.js'
import {
  changedPaths,
  deepCopy,
  differingFields,
  isBlank,
  isChoiceIn,
  lookOf,
  nameOf,
  valueAt,
  withoutUndefined,
  type Values,
} from '../../ledger/values.js'
import { watchPage } from '../../page/PageWatch.js'
import { typing } from '../../page/typing.js'
import { oneStringSchema } from '../../schema/ownSchemas.js'
import type { BuiltSchema } from '../../schema/types.js'
import { fingerprint } from '../../shared/fingerprint.js'
import { ToolError } from '../../shared/ToolError.js'
import type { FailureDetails, Issue } from '../../shared/types.js'
import { ALREADY_SAVED, check, type Draft } from '../Draft.js'
import type { Reading } from '../DraftForm.js'
import type { SaveButton } from '../SaveButton.js'
import { Choices } from './Choices.js'
import { DraftView } from './DraftView.js'
import { assertUnlocked, collectTyping, isBeingTyped, watchScreen } from './inputs.js'
import { readPatch, readWhole, type Prepare } from './prepare.js'
import { requestChanges } from './requestChanges.js'

export { prepareInput } from './prepare.js'

const NOT_TAKEN = 'The form did not take this value. It may depend on another field.'

export const commitInput = (prepareName: string): BuiltSchema =>
  oneStringSchema('draftId', {
    description: `From the latest answer of ${prepareName}.`,
    required: true,
  })

const pick = (values: Values, isPicked: (field: string) => boolean): Values =>
  Object.fromEntries(Object.entries(values).filter(([field]) => isPicked(field)))

/** What the form holds after a change of record is not this call's to read. */
function assertSameRecord(call: Call): void {
  call.checkpoint()
  call.signal.throwIfAborted()
}

export class DraftForAgents {
  readonly #draft: Draft
  readonly #button: SaveButton
  readonly #changes: AgentChanges
  readonly #choices = new Choices(() => this.#draft.form.options)
  /** The draft that each commit call names. */
  readonly #namedIds = new WeakMap<Call, string>()
  /** The undeclared keys that the agent itself has sent, to a draft with no model. */
  readonly #ownKeys = new Set<string>()

  constructor(draft: Draft, button: SaveButton) {
    this.#draft = draft
    this.#button = button
    const { form } = draft
    this.#changes = new AgentChanges(form.ledger, {
      show: (changes) => form.show({ changes }),
      isWhole: (path) => isChoiceIn(form.options)(path),
      isEdited: (name) => form.model?.edited?.().includes(name),
      missesLoads: () => !!form.model && !form.model.edited,
    })
    form.submits.subscribe((element) => this.#noteSubmit(element))
  }

  /** Made anew for each call, since the schema and `fields` can change. */
  #view(): DraftView {
    return new DraftView(this.#draft.form.options, (name) => this.#ownKeys.has(name), this.#choices)
  }

  /** The record or the account has changed. */
  reset(): void {
    this.#choices.forget()
  }

  revert(field?: string): void {
    const { form } = this.#draft
    form.look()
    const patch = this.#changes.toRevert(field)
    if (!Object.keys(patch).length) return
    form.edit(patch)
    // An empty draft would show the issue of each required field.
    if (!form.model && isBlank(form.look())) form.show({ values: undefined })
    this.#changes.show()
  }

  listChanges({ values }: Reading): RequestChange[] {
    return requestChanges(this.#record(), values, this.#view())
  }

  #record(): Values {
    const names = [...this.#draft.form.ledger.fields.keys()]
    return Object.fromEntries(names.map((name) => [name, this.#changes.recordOf(name)]))
  }

  hasUnsentEdit(): boolean {
    const { ledger } = this.#draft.form
    // Rules that the model does not know of show only in the fields that they mark.
    const isRefused = ledger.unsent(0).some(([, e]) => e.form?.querySelector('[aria-invalid=true]'))
    return isRefused || ledger.unsent().length > 0
  }

  async readPrepare(call: Call): Promise<CallInput> {
    const { form } = this.#draft
    const { options, model } = form
    const view = this.#view()
    const noteKeys = (values: Values): unknown =>
      view.visible(values, (path) => this.#ownKeys.add(nameOf(path)))
    const prepare = await (model
      ? readPatch(call, options.schema, view, form.read().values)
      : readWhole(call, options, view, form.read().values, noteKeys))
    // The dialog is fetched now, so that a connection lost later is the app's to report.
    if (options.commit && !confirmerOf(call.registry).confirm) {
      import('../../dialog/showDialog.js').catch(() => {})
    }
    const isRead = !Object.keys(prepare.fieldsFor(form.read().values)).length
    // A write would end the composition, and the rest of the word would be added to it.
    if (!isRead) await typing.composed()
    const sent = model ? prepare.fieldsFor(form.read().values) : this.#ownValues(prepare, view)
    return {
      sent,
      value: sent,
      describeRecord: () => ({ draft: this.#describe(view).draft }),
      onStart: () => this.#assertMayWrite(call, prepare, view),
      execute: () => this.#prepare(call, prepare, view),
    }
  }

  async readCommit(call: Call): Promise<CallInput> {
    const draft = this.#draft
    const { form } = draft
    const draftId = (await parseInput(call)).sent.draftId as string
    const view = this.#view()
    const stale = (reason: string): ToolError =>
      new ToolError('stale', `${reason}, so nothing ran.`, draft.id ? this.#describe(view) : {})
    function assertLatest(): void {
      if (draftId === draft.id) return
      const { name } = form.options.prepare
      throw stale(`${draft.id ? 'This is not the latest' : 'There is no'} draft from ${name}`)
    }
    this.#namedIds.set(call, draftId)
    assertLatest()
    if (typing.control && !confirmerOf(call.registry).scripted) {
      await call.waitForPerson(() => typing.stopped())
    }
    await call.wait(typing.composed())
    await collectTyping(call, form)
    if (form.options.choices) {
      const wholes = [form.read().values, this.#record()]
      await view.choices.findLabels(call, ...wholes.map((whole) => view.shownFields(whole)))
    }
    call.checkpoint()
    assertLatest()

    const reading = form.read()
    if (draft.isSaved(reading)) {
      draft.markSent(draftId)
      draft.id = undefined
      throw stale('These values are saved')
    }
    const record = this.#record()
    const changes = requestChanges(record, reading.values, view)
    return {
      ...(await call.wait(draft.toCommit(call, reading, (issues) => view.issues(issues)))),
      changes,
      assertCurrent: () => {
        form.look()
        if (form.ledger.revision !== reading.revision)
          throw stale('The draft changed in the meantime')
        if (lookOf(this.#record()) !== lookOf(record))
          throw stale('The record changed in the meantime')
      },
      toAnswer: (returned) => view.result(returned, reading.values),
    }
  }

  /** A commit that did not run has lost nothing if its draft has been sent, before or meanwhile. */
  answerIfSent(call: Call): object | undefined {
    const draftId = this.#namedIds.get(call)
    if (draftId && this.#draft.wasSent(draftId)) return { ...ALREADY_SAVED }
  }

  #ownValues(prepare: Prepare, view: DraftView): Values {
    return view.visible(withoutUndefined(prepare.fieldsFor(this.#draft.form.read().values)))
  }

  #describe(view: DraftView): FailureDetails {
    this.#draft.renewIfOutgrown()
    const { id, form } = this.#draft
    return { draftId: id, draft: id || form.model ? view.values(form.read().values) : undefined }
  }

  #assertMayWrite(call: Call, prepare: Prepare, view: DraftView): void {
    const { form } = this.#draft
    const before = form.read().values
    const after = { ...before, ...prepare.fieldsFor(before) }
    if (form.model) assertUnlocked(form, before, after)
    assertSeen(call, form.ledger, differingFields(before, after), () => {
      this.#draft.shownAt = form.ledger.revision
      return this.#describe(view)
    })
    if (!isBeingTyped(form, before, after)) return
    const message = 'The person is typing in a field that this would change: leave it to them.'
    throw new ToolError('conflict', message, this.#describe(view))
  }

  async #prepare(call: Call, prepare: Prepare, view: DraftView): Promise<object> {
    const draft = this.#draft
    const { form } = draft
    const { ledger, model } = form
    const before = form.read().values
    const fields = prepare.fieldsFor(before)
    const changes = pick(fields, (name) => fingerprint(fields[name]) !== fingerprint(before[name]))
    const isChange = !model || Object.keys(changes).length > 0
    const previousId = draft.id
    let notTaken: string[][] = []

    // To name a field is to mean its value, also if the form holds that already.
    if (!model || Object.keys(fields).length) form.preparedAt = ++ledger.revision
    for (const name of Object.keys(fields)) ledger.adopt(name)
    if (!model) {
      draft.renew()
      form.show({ values: withoutUndefined(fields) })
      form.look('agent')
    } else if (isChange) notTaken = await this.#patch(call, changes, before)

    const reading = form.read()
    // With no model, only hidden fields can leave a valid prepare's draft invalid.
    const { issues = [] } = model || view.hidesFields ? await check(reading) : {}
    await view.choices.findLabels(call, view.shownFields(reading.values))
    assertSameRecord(call)
    if (model && (isChange || !draft.id)) draft.renew()
    draft.renewIfOutgrown()
    if (draft.id !== previousId) draft.note('prepared')

    const { values } = form.read()
    showIn(call, ledger)
    draft.shownAt = ledger.revision
    const all: Issue[] = [
      ...notTaken.map((path) => ({ path: path.join('.'), message: NOT_TAKEN })),
      ...issues,
    ]
    const { commit } = form.options
    return {
      status: commit ? 'draft_ready' : 'awaiting_person',
      draftId: draft.id,
      draft: view.values(values),
      labels: view.choices.labelsOf(view.shownFields(values)),
      issues: all.length ? view.issues(all) : undefined,
      ignored: prepare.ignored,
      next: commit?.name,
    }
  }

  /** Writes to the model. Resolves with the paths that have not taken their value. */
  async #patch(call: Call, changes: Values, before: Values): Promise<string[][]> {
    const { form } = this.#draft
    const { ledger } = form
    const { revision } = ledger
    const checkScreen = process.env.NODE_ENV !== 'production' ? watchScreen() : undefined

    const patch = (form.patch = { due: new Map<string, string>(), isAlone: true })

    async function write(values: Values): Promise<string[][]> {
      const waitForPage = watchPage(call.declaration.owner.watchRender)
      try {
        for (const [name, value] of Object.entries(values)) patch.due.set(name, lookOf(value))
        const done = form.model!.set(deepCopy(values))
        form.look()
        await done
      } finally {
        await waitForPage(call.deadlines.answerBy)
      }
      assertSameRecord(call)
      // The form may reformat a value, and the person may have typed over it.
      const now = form.look()
      return changedPaths(before, { ...before, ...changes }, isChoiceIn(form.options)).filter(
        (path) => {
          const entry = ledger.fields.get(path[0]!)
          if (entry?.by === 'person' && entry.at > revision) return false
          const held = valueAt(now, path)
          const isOld = lookOf(held) === lookOf(valueAt(before, path))
          return isOld || (isBlank(held) && !isBlank(valueAt(changes, path)))
        },
      )
    }

    try {
      let missed = await write(changes)
      // A field that the patch has revealed starts with its own default.
      const isMissed = (name: string): boolean => missed.some(([field]) => field === name)
      if (missed.length) missed = await write(pick(changes, isMissed))
      // A form need not have an input for a field that is empty.
      const isShown = (name: string): boolean => !isMissed(name) && !isBlank(changes[name])
      const taken = differingFields(before, { ...before, ...changes }).filter(isShown)
      checkScreen?.(call.arrival.name, taken)
      return missed
    } finally {
      if (form.patch === patch) form.patch = undefined
    }
  }

  /** The app's own submit has sent the edits, if its rules accept them and it calls no `commit()`. */
  async #noteSubmit(element?: HTMLFormElement): Promise<void> {
    const { form, prepareTool } = this.#draft
    if (!prepareTool.claimedName) return
    const reading = form.read()
    const { ledger, lastInput } = form
    const places = ledger.unsent().map(([, entry]) => entry.form)
    const isOwn = places.includes(element) && places.every((each) => !each || each === element)
    const { lastPress } = this.#button
    if ((element && !isOwn) || (lastPress && lastPress.input === lastInput)) return

    form.mayBePerson = false
    const { issues } = await check(reading)
    if (issues) form.mayBePerson = true
    if (issues || this.#button.lastPress !== lastPress) return
    ledger.send(reading)
    ledger.submittedAt = reading.revision
    this.#changes.onSaved(reading)
  }
}
