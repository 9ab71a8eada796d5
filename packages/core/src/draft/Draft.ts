import { calls, type Call } from '../call/Call.js'
import type { AttemptView, CallInput } from '../call/CallInput.js'
import { invalidInput } from '../call/failure.js'
import type { DraftEvent } from '../journal/types.js'
import { lookOf, type Values } from '../ledger/values.js'
import { hash, toAction } from '../retry/action.js'
import { attempts, type Attempt } from '../retry/Attempt.js'
import { record } from '../runtime/record.js'
import type { DeclaredTool } from '../runtime/types.js'
import type { Validation } from '../schema/types.js'
import { harmlessly } from '../shared/harmlessly.js'
import { randomId } from '../shared/randomId.js'
import { ToolError } from '../shared/ToolError.js'
import type { Issue, Outcome } from '../shared/types.js'
import { DraftForm, type Reading } from './DraftForm.js'
import type { DraftModel } from './types.js'
import { validateForm } from './validateForm.js'

export const ALREADY_SAVED = { ok: true, status: 'already_saved' } as const

/** The ids that have been sent with success, each with its commit tool. They outlast a remount. */
const sentIds = /* @__PURE__ */ new Map<string, string>()

/** A commit that has not answered: the person's from their press on, an agent's from its start. */
export interface Send {
  call: Call
  reading: Reading
  /** The draft that it sends. */
  id?: string
  /** When it was pressed, got its turn or started. `Infinity` while it waits for its turn. */
  at: number
  ended: Promise<Outcome>
  /** Its record is no longer on screen. */
  isLeft?: boolean
  /** Another commit has saved the same values before this one could start. */
  isNeedless?: boolean
  /** Its outcome is known, and its answer only waits for the page. */
  isFinished?: boolean
  /** It has had to wait for other values, so no success before its own is the last word. */
  isQueued?: boolean
}

export const isRunningHere = ({ call, isLeft, isFinished }: Send): boolean =>
  call.hasStarted && !isLeft && !isFinished

/** The attempts to commit this tool's record that are still open. */
export const attemptsFor = ({ tool, placement }: DeclaredTool): Attempt[] =>
  attempts.retriedBy(toAction(tool.name, placement, {}), placement.registry.options, false)

/** What the schema and the app's own rules make of the values. */
export async function check({ values, options }: Reading): Promise<Validation> {
  const [result, own = []] = await Promise.all([
    validateForm(options.schema, values),
    (options.model as DraftModel | undefined)?.validate?.(),
  ])
  // The app's resolver usually runs the same schema, and finds the same.
  const issues = new Map<string, Issue>()
  for (const { path: given, message } of [...(result.issues ?? []), ...own]) {
    // Form libraries write `items[0].name`.
    const path = given.replace(/\[(\d+)]/g, '.$1')
    issues.set(`${path}\n${message}`, { path, message })
  }
  return issues.size ? { issues: [...issues.values()] } : result
}

/** The life of a draft, for agent and person alike: it is opened, and then sent or abandoned. */
export class Draft {
  readonly form = new DraftForm()
  readonly sends = new Set<Send>()
  readonly prepareTool: DeclaredTool
  readonly commitTool: DeclaredTool
  /** That of the draft which is open. */
  id?: string
  /** The revision that the agent was last shown. */
  shownAt = 0
  /** The sends that may have taken effect without anyone knowing. */
  readonly #unresolved = new Map<AttemptView, { values: Values; unsubscribe: () => void }>()

  constructor(prepareTool: DeclaredTool, commitTool: DeclaredTool) {
    this.prepareTool = prepareTool
    this.commitTool = commitTool
    this.form.edits.subscribe((editedAt) => editedAt <= this.shownAt && this.note('edited'))
  }

  /** These very values were the last saved, and no change has been seen since. */
  isSaved({ revision }: Reading): boolean {
    const { ledger } = this.form
    if ([...this.sends].some(({ isQueued, isLeft }) => isQueued && !isLeft)) return false
    return revision === ledger.savedAt && revision === ledger.revision
  }

  /** If its id is on its way with other values, their success must not pass for these. */
  renewIfOutgrown(): void {
    const sending = [...this.sends].filter(({ id }) => id && id === this.id)
    if (!this.form.model || !sending.length) return
    const look = lookOf(this.form.read().values)
    if (sending.some(({ reading }) => lookOf(reading.values) !== look)) this.renew()
  }

  wasSent(id: string): boolean {
    return sentIds.get(id) === this.commitTool.tool.name
  }

  renew(): void {
    this.id = `draft-${randomId().slice(0, 12)}`
  }

  note(action: DraftEvent['action'], draftId = this.id): void {
    const { placement, tool } = this.prepareTool
    if (draftId && placement) {
      record(placement.registry, { type: 'draft', tool: tool.name, draftId, action })
    }
  }

  discard(): void {
    if (this.id) this.#cancelAgents('The draft was discarded')
    this.#abandon()
    this.form.settle()
    if (!this.form.model) this.form.ledger.revision++
  }

  /** A send that is still under way belongs to the record that was left, and holds up nothing. */
  leaveRecord(): void {
    const { form } = this
    const sending = [...this.sends].filter(({ isLeft }) => !isLeft)
    for (const send of sending) send.isLeft = true
    this.#abandon()
    if (!form.model) form.settle()
    form.ledger.leaveRecord(Math.max(0, ...sending.map(({ reading }) => reading.revision)))
    form.mayBePerson = false
    form.patch = undefined
    form.endDraft()
  }

  /** Notes a commit until it answers. */
  addSend(call: Call, reading: Reading): Send {
    const ended = new Promise<Outcome>((resolve) => call.onAnswer(resolve))
    const send: Send = { call, reading, id: this.id, ended, at: Date.now() }
    this.sends.add(send)
    call.onFinish(() => (send.isFinished = true))
    call.onAnswer(() => this.sends.delete(send))
    return send
  }

  /** A commit's part in the call flow. `showIssues` gives those that the caller may know of. */
  async toCommit(
    call: Call,
    reading: Reading,
    showIssues: (all: Issue[]) => Issue[],
    pressed?: Send,
  ): Promise<CallInput> {
    const { id, form } = this
    const { ledger } = form
    const { values, options } = reading
    this.#refuseStrays(showIssues)
    const isEditor = options.model && options.resetKey !== undefined
    const bases = isEditor ? this.#bases(pressed) : undefined
    const result = await check(reading)
    if (result.issues) throw invalidInput(showIssues(result.issues))

    let send = pressed
    let markSaved: () => void
    let overtaken: Attempt[] = []
    return {
      sent: values,
      value: result.value,
      identity: { values: [values, result.value], bases },
      assertMayStart: () => {
        if (!send?.isLeft && [...this.sends].some(isRunningHere)) throw busy()
      },
      onStart: (attempt) => {
        send ??= this.addSend(call, reading)
        const open = attemptsFor(call.declaration)
        // An agent that joins a hung run must not keep the person from trying afresh.
        const joined = pressed ? undefined : open.find((each) => each === attempt && each.isRunning)
        send.at = joined?.record.at ?? Date.now()
        if (isEditor) overtaken = open.filter((each) => each !== attempt)
        // To join one of their runs now would report values that this save replaces.
        for (const each of overtaken) each.abandon()
        if (send.isLeft) return
        markSaved = ledger.send(reading)
        if (!pressed) form.mayBePerson = false
        this.#follow(attempt!, values)
        call.onFinish(({ ok }) => ok || (form.mayBePerson = true))
      },
      onSuccess: () => {
        // A payment's form empties, or keeps what is typed meanwhile, and must not pass for an editor.
        if (overtaken.length && !send!.isLeft && this.prepareTool.mountedAt) {
          let isHeld = false
          harmlessly(() => (isHeld = lookOf(form.look()) === lookOf(values)))
          if (!isHeld || ledger.editedAt > reading.revision) overtaken = []
        }
        for (const attempt of overtaken) attempt.overtake(hash(lookOf(values)), hash(values))
        this.#noteSuccess(send!, id, markSaved)
      },
    }
  }

  /** Lets the next commit with this id answer that there is nothing left to save. */
  markSent(id: string): void {
    sentIds.set(id, this.commitTool.tool.name)
  }

  /** What the record holds tells its editor from a form that empties after each send. */
  #bases(own?: Send): string[] {
    const { ledger } = this.form
    const saved = [...ledger.fields].map(([name, entry]) => [name, entry.saved?.value])
    // Any of the sends under way may have succeeded by the time this one starts.
    const coming = [...this.sends]
      .filter((send) => send !== own && !send.isLeft)
      .map(({ reading }) => ledger.savedAfter(reading))
    return [saved, ...coming].map((fields) => hash(lookOf(Object.fromEntries(fields))))
  }

  /** The form may not have been reloaded, and one record's edits must not be saved on another. */
  #refuseStrays(showIssues: (all: Issue[]) => Issue[]): void {
    const { ledger, model } = this.form
    const strays = [...ledger.fields].filter(
      ([name, entry]) => ledger.isStray(entry) && model?.edited?.().includes(name) !== false,
    )
    if (!strays.length) return
    const message = 'The form still holds an unsent edit of another record'
    const issues = showIssues(strays.map(([path]) => ({ path, message: `${message}.` })))
    throw new ToolError('conflict', `${message}, so nothing ran. Change or reload it.`, { issues })
  }

  #noteSuccess({ reading, isLeft }: Send, id: string | undefined, markSaved: () => void): void {
    const { form } = this
    // Each caller that joined the run reports it.
    if (id && !sentIds.has(id)) {
      this.markSent(id)
      this.note('committed', id)
    }
    for (const other of this.sends) {
      if (other.call.hasStarted || other.isQueued || other.reading.revision !== reading.revision)
        continue
      other.isNeedless = true
      other.call.cancel()
    }
    if (isLeft || (!form.model && id !== this.id)) return
    markSaved()
    if (this.prepareTool.mountedAt) form.look()
    form.noteSuccess()
    if (id !== this.id) return form.showEdits()

    this.#cancelAgents('Another call has already sent this draft')
    this.id = undefined
    this.shownAt = form.ledger.revision
    if (form.model) form.endDraft()
    else if (this.isSaved(reading)) {
      form.settle()
      form.ledger.savedAt = form.ledger.revision
    } else {
      // What the person has typed meanwhile stays, as a new draft.
      this.renew()
    }
  }

  /** Ends the commits that have not started, and closes their confirmation. */
  #cancelAgents(reason: string): void {
    for (const call of calls.all()) {
      if (call.declaration === this.commitTool && !call.hasStarted) call.stop('cancelled', reason)
    }
  }

  #abandon(): void {
    this.note('abandoned')
    this.id = undefined
    this.shownAt = this.form.ledger.revision
    for (const attempt of this.#unresolved.keys()) this.#drop(attempt)
    this.#showUnresolved()
  }

  #follow(attempt: AttemptView, values: Values): void {
    this.#drop(attempt)
    const unsubscribe = attempt.subscribe(() => {
      if (attempt.isDone) this.#drop(attempt)
      this.#showUnresolved()
    })
    this.#unresolved.set(attempt, { values, unsubscribe })
  }

  #drop(attempt: AttemptView): void {
    this.#unresolved.get(attempt)?.unsubscribe()
    this.#unresolved.delete(attempt)
  }

  #showUnresolved(): void {
    const latest = [...this.#unresolved].findLast(([attempt]) => attempt.isUnresolved)
    this.form.show({ unresolved: latest?.[1].values })
  }
}

export const busy = (): ToolError => new ToolError('busy', 'This draft is already being sent.')
