import type { Call } from '../call/Call.js'
import type { CallInput } from '../call/CallInput.js'
import { Account } from '../declare/Account.js'
import { place } from '../declare/place.js'
import { EXECUTE_MS, type RequestChange } from '../definition/tool.js'
import { runForPerson } from '../flow/runCall.js'
import { lookOf } from '../ledger/values.js'
import { toAction } from '../retry/action.js'
import type { DeclaredTool } from '../runtime/types.js'
import { harmlessly } from '../shared/harmlessly.js'
import { before } from '../shared/runAt.js'
import { ALREADY_SAVED, attemptsFor, busy, isRunningHere, type Draft, type Send } from './Draft.js'
import type { Reading } from './DraftForm.js'
import type { CommitOutcome, DraftModel } from './types.js'

export const NO_DRAFT = {
  ok: false,
  code: 'unavailable',
  error: 'There is no draft to send.',
} as const

interface Press {
  reading: Reading
  /** The key or click behind it. */
  input?: Event
  outcome: Promise<CommitOutcome>
}

/** The presses that have not ended, each with its record. They outlast their forms. */
const presses = /* @__PURE__ */ new Map<Send, string>()

const targetOf = ({ tool, placement }: Pick<DeclaredTool, 'tool' | 'placement'>): string =>
  toAction(tool.name, placement, {}).target

const pressesFor = (target: string): Send[] =>
  [...presses.keys()].filter((send) => presses.get(send) === target)

const isSame = (one: Reading, other: Reading): boolean =>
  lookOf(one.values) === lookOf(other.values)

/** Returns the sends that must end first: `earlier`, and the presses that closed forms left behind. */
function joinQueue(send: Send, earlier: Send[]): Send[] {
  const target = targetOf(send.call)
  const left = pressesFor(target).filter(
    ({ isQueued, call, reading }) =>
      (isQueued && !call.hasStarted) || !isSame(reading, send.reading),
  )
  const ahead = [...earlier, ...left]
  send.isQueued = ahead.length > 0
  presses.set(send, target)
  void send.ended.then(() => presses.delete(send))
  return ahead
}

/** The tool as it stands now, which only a change of account takes from a call. */
function freeze(declaration: DeclaredTool, answerInstead: () => object | undefined): DeclaredTool {
  const { source, owner, tool, placement, mountedAt } = declaration
  const account = new Account(declaration)
  return {
    source,
    owner,
    placement,
    mountedAt,
    tool: { ...tool, timeoutMs: tool.timeoutMs ?? Infinity },
    extension: { ...declaration.extension, answerInstead },
    get generation() {
      return Number(account.hasChanged)
    },
  }
}

/** Handlers that read live state would send these values to the record that is open by then. */
function assertSameRecord(call: Call): void {
  const { declaration, placement, tool } = call
  const { readResetKey, scope } = declaration.owner
  if (!readResetKey) return
  const { resetKeys, params } = place({ route: tool.route, resetKey: readResetKey() }, scope)
  const hasOtherParams = Object.keys(params).some((key) => params[key] !== placement.params[key])
  if (resetKeys !== placement.resetKeys || hasOtherParams) {
    throw call.failure('cancelled', 'Another record was opened')
  }
}

/** The person's own `commit()`. It sends the form as it is at the press, whatever the page does next. */
export class SaveButton {
  readonly #draft: Draft
  readonly #listChanges: (reading: Reading) => RequestChange[]
  lastPress?: Press

  constructor(draft: Draft, listChanges: (reading: Reading) => RequestChange[]) {
    this.#draft = draft
    this.#listChanges = listChanges
  }

  press(): Promise<CommitOutcome> | CommitOutcome {
    const draft = this.#draft
    const { form } = draft
    const reading = form.read()
    const input = form.lastInput
    // From here on only this outcome says what has been sent, and a reset is the app's.
    form.ledger.submittedAt = 0
    // A closed form's queued press replaces what this one has saved.
    const isReplaced = pressesFor(targetOf(draft.commitTool)).some(
      (send) => send.isQueued && !isSame(send.reading, reading),
    )
    if (draft.isSaved(reading) && !isReplaced) return { ...ALREADY_SAVED }
    if (!form.model && !draft.id) return { ...NO_DRAFT }
    form.mayBePerson = false

    const earlier = this.#sendsUnderWay()
    const shared = this.lastPress
    const isRepeat = earlier.some(
      (send) => send.reading === shared?.reading && isSame(send.reading, reading),
    )
    if (shared && (isRepeat || this.#isSecondClick(shared))) {
      shared.input = input
      return shared.outcome
    }
    // It joins an agent's send of the same values, unless others are due after that.
    // One that finished before the form last changed says nothing of what the server holds now.
    const mayJoin = (send: Send): boolean =>
      isSame(send.reading, reading) &&
      !(form.model && send.isFinished && send.reading.revision !== reading.revision)
    const outcome = this.#run(reading, earlier.every(mayJoin) ? [] : earlier)
    this.lastPress = { reading, input, outcome }
    return outcome
  }

  /** The app may have reset the form to the server's reply between the halves of a double click. */
  #isSecondClick({ input, reading }: Press): boolean {
    const { lastInput, ledger } = this.#draft.form
    const clicks = (event?: Event): number => Number((event as UIEvent | undefined)?.detail)
    return (
      ledger.editedAt <= reading.revision &&
      !!clicks(input) &&
      clicks(lastInput) === clicks(input) + 1
    )
  }

  /** With no time limit, a send that has taken 30 s is taken to have hung, and holds up nothing. */
  #sendsUnderWay(): Send[] {
    const draft = this.#draft
    const hungAt = draft.commitTool.tool.timeoutMs ? 0 : Date.now() - EXECUTE_MS
    for (const attempt of attemptsFor(draft.commitTool))
      if (attempt.record.at <= hungAt) attempt.abandon()
    for (const send of draft.sends) {
      if (send.isLeft || send.at > hungAt) continue
      draft.sends.delete(send)
      if (!send.call.hasStarted) send.call.cancel()
    }
    return [...draft.sends].filter(({ isLeft }) => !isLeft)
  }

  async #run(reading: Reading, earlier: Send[]): Promise<CommitOutcome> {
    const draft = this.#draft
    const model = reading.options.model as DraftModel | undefined
    const changes = this.#listChanges(reading)
    let send: Send | undefined

    async function readInput(call: Call): Promise<CallInput> {
      send = draft.addSend(call, reading)
      const ahead = model ? joinQueue(send, earlier) : []
      const input = await draft.toCommit(call, reading, (all) => all, send)
      // A form that saves itself sends each state in turn, so that the last one stays.
      if (earlier.length && !model) throw busy()
      if (send.isQueued) await waitForTurn(send, ahead)
      return { ...input, changes, assertCurrent: () => assertSameRecord(call) }
    }

    async function waitForTurn(own: Send, ahead: Send[]): Promise<void> {
      own.at = Infinity
      for (const each of ahead) await waitFor(each)
      // An agent's commit may have joined one of those, or started since.
      for (const each of draft.sends) if (isRunningHere(each) && !own.isLeft) await waitFor(each)
      own.at = Date.now()
    }

    /** Until it has ended or hung. Its 30 s begin anew when it gets its turn, and when it starts. */
    async function waitFor(other: Send): Promise<void> {
      const hungMs = reading.options.commit?.timeoutMs ? Infinity : EXECUTE_MS
      while (Date.now() < other.at + hungMs) {
        if (await before(Math.min(other.at, Date.now()) + hungMs, other.ended)) break
      }
      draft.sends.delete(other)
    }

    const tool = freeze(draft.commitTool, () => (send?.isNeedless ? ALREADY_SAVED : undefined))
    const outcome = await runForPerson(tool, readInput)
    if (outcome.ok) return send?.isNeedless ? { ...ALREADY_SAVED } : outcome
    draft.form.mayBePerson = true
    if (outcome.code === 'invalid_input' && !send?.call.hasStarted && draft.commitTool.mountedAt) {
      harmlessly(() => model?.showErrors?.())
    }
    return outcome
  }
}
