import { isHeard, Ledger } from './Ledger.js'
import { Sight } from './Sight.js'
import { awakeTime } from './time.js'

const ANSWER_BY_MS = 55_000
const PENDING_BY_MS = 25_000
const START_BY_MS = 45_000
const EXECUTE_MS = 30_000
const CONFIRM_MS = 300_000
/** A call that times out at the last moment still waits a few tasks for the page. */
const SETTLE_MS = 100

/**
 * The model: what person, agent and server have seen, kept without a look inside the core. It
 * collects faults, since the core would catch a throw from one of its callbacks. The rules for
 * retries are in its ledger, and those for records in its sight.
 */
export class Witness {
  faults = []
  calls = []
  journal = []
  edits = 0
  /** The person's latest edit, for as long as it has to stay in the draft. */
  edit
  /** The runs that the draft on screen has started since it was last discarded. */
  draftRuns = []
  /** The id of the latest draft, and the ids that the server has taken. */
  draftId
  sentDrafts = new Set()
  /** Stands for the router's trip, while it is between two pages. */
  navigation
  /** The cases that came up, so that a run which never reaches one can be told. */
  seen = new Set()

  constructor(setup) {
    this.setup = setup
    this.ledger = new Ledger(this)
    this.sight = new Sight(this)
  }

  get pending() {
    return this.calls.filter(({ answer }) => !answer)
  }

  check(holds, fault) {
    if (!holds) this.faults.push(fault)
  }

  /** What a click on Confirm, or on the app's own button, agrees to. */
  consent(action) {
    return { action, edits: this.edits, at: Date.now() }
  }

  /** Until someone is asked, a call may come to mean whatever its tool stands for on screen. */
  noteIntents(calls = this.pending) {
    for (const call of calls) {
      const isWaiting = call.navigation && call.navigation === this.navigation
      const isPressed = call.byPerson && call.meant.size
      const isSettled = isPressed || call.id || call.mustCancel || call.hasOtherAccount
      if (call.intend && !isSettled && !isWaiting) call.meant.add(call.intend())
      // It gets the success that nobody has heard, which then stands for its draft too.
      const isKept = [...call.meant].some((action) => this.ledger.attemptFor(action)?.keptAt)
      if (call.tool === 'send' && isKept) this.sentDrafts.add(call.draftId)
    }
  }

  onCall(call, send) {
    Object.assign(call, { sentAt: Date.now(), meant: new Set(), exempt: new Set() })
    if (call.tool === 'send') call.draftId = call.input?.draftId ?? this.draftId
    if (call.intend && !call.byPerson) call.navigation = this.navigation
    if (!call.byPerson) this.sight.onCall(call)
    call.isHeld = !call.byPerson && this.pending.some(({ intend }) => !intend)
    call.alreadyHeard = this.calls.filter(({ wasHeard }) => wasHeard)
    call.mayBeBusy = this.pending.length > 0 || this.ledger.isFormSaving
    for (const other of this.pending) other.mayBeBusy = true
    this.noteIntents([call])
    this.ledger.onCall(call)
    this.calls.push(call)
    const awakeAt = awakeTime()
    const result = send()
    void result.then((answer) => this.onReply(call, answer, awakeTime() - awakeAt))
    return result
  }

  /** What the caller gets. A call that is `pending` has its answer later, in the journal. */
  onReply(call, reply, awakeMs) {
    const limit = call.intend ? PENDING_BY_MS : ANSWER_BY_MS + SETTLE_MS
    this.check(call.byPerson || awakeMs <= limit, 'a call answered late')
    const isPending = reply.code === 'pending'
    const event = this.journal.find(({ input }) => input === call.input)
    const isRepeat = isPending
      ? this.calls.some(({ pendingId }) => pendingId === reply.callId)
      : !call.byPerson && !event
    if (isRepeat) return this.onRepeat(call, reply)
    if (!isPending) return this.onAnswer(call, reply)
    this.seen.add('pending')
    call.pendingId = reply.callId
    if (event) this.onAnswer(call, event.result)
  }

  onJournal(event) {
    this.journal.push(event)
    const call = this.pending.find(({ pendingId }) => pendingId === event.callId)
    if (call) this.onAnswer(call, event.result)
  }

  /** A call that only waited for an earlier one, and so is no call of its own. */
  onRepeat(call, reply) {
    this.calls.splice(this.calls.indexOf(call), 1)
    if (call.isLost || reply.code === 'unavailable') return
    const text = JSON.stringify
    const earlier = this.calls.findLast(
      ({ tool, input, pendingId, answer }) =>
        pendingId &&
        text([tool, input]) === text([call.tool, call.input]) &&
        (reply.code === 'pending' ? pendingId === reply.callId : text(answer) === text(reply)),
    )
    this.seen.add('repeated a pending call')
    this.check(earlier, 'a call was taken for a repeat of none')
    if (!earlier) return
    this.check(!call.alreadyHeard.includes(earlier), 'a new call got a success that had been heard')
    const [record] = call.records
    const isOwn = !record || call.tool === 'send' || earlier.records.has(record)
    this.check(isOwn, 'a repeat got the outcome for another record')
    this.onOutcome(earlier, reply, call)
  }

  /** `asker` has asked for the outcome of `call`. */
  onOutcome(call, answer, asker) {
    if (call.isLost || answer.code === 'pending') return
    if (answer.code === 'unavailable' && /No outcome is kept/.test(answer.error)) {
      const isOld = call.answer && Date.now() - call.answeredAt > 600_000
      return this.check(isOld || call.hasLeftAccount, 'an outcome was not kept')
    }
    this.seen.add('asked for an outcome')
    this.check(JSON.stringify(answer) === JSON.stringify(call.answer), 'told another outcome')
    this.check(!call.hasOtherAccount || call.navigation, 'told another account of an outcome')
    if (!isHeard(asker)) return
    call.wasHeard = true
    this.ledger.onHeard(call)
  }

  /** The journal does not say which call it was, so any that is under way may have been. */
  onPrepared() {
    const prepares = this.pending.filter(({ tool, isLost }) => tool === 'prepare' && !isLost)
    if (prepares.length) this.sight.onWrite(...prepares)
  }

  onAnswer(call, answer) {
    const outcome = answer.ok === false ? answer.code : 'ok'
    Object.assign(call, { answer, outcome, answeredAt: Date.now() })
    this.seen.add(outcome)
    if (!call.byPerson) this.sight.onAnswer(call, !call.pendingId && isHeard(call))
    if (call.isLost) return
    // What the person types during a send gets its id with no event.
    if (outcome === 'conflict') this.draftId = answer.draftId ?? this.draftId
    if (answer.status === 'already_saved') {
      this.seen.add('already saved')
      this.check(!call.run, 'a call that ran answered "already saved"')
      this.check(this.sentDrafts.has(call.draftId), 'an unsent draft was called saved')
    } else if (call.intend) {
      const hasCause = call.mustCancel || call.mayCancel
      this.check(outcome !== 'cancelled' || hasCause, 'a call was cancelled for no reason')
      this.check(outcome !== 'busy' || call.mayBeBusy, 'a call was busy for no reason')
      this.ledger.onAnswer(call)
    } else if (outcome === 'conflict' && !call.isAborted && answer.draft.note === this.edit?.note) {
      this.edit.told = true
    }
  }

  onAbort(call) {
    call.isAborted = call.mustCancel = true
    call.controller.abort()
  }

  /** Call it before the page changes. A call then must, may or must not be cancelled. */
  onChange(change) {
    if (/record|account|session|arrival/.test(change)) {
      this.onDiscard()
      for (const call of this.pending) call.isLeft = true
    }
    if (/record|account|session|arrival|hidden/.test(change)) this.ledger.onFormGone()
    for (const call of /account|session/.test(change) ? this.calls : []) {
      call.hasLeftAccount = true
      if (change === 'account') call.hasOtherAccount = !call.hasOtherAccount
    }
    const { pending } = this
    const fills = pending.filter(({ tool, id }) => tool === 'credit' && !id)
    for (const call of pending) {
      const isFilling = fills.includes(call)
      // The page that a call waits for may take its time to settle, and move on again.
      const mayBeWaiting = (call.navigation || call.isHeld) && !call.id
      const isExempt =
        (call.byPerson && !/account|session|pagehide/.test(change)) ||
        (change === 'fill' && isFilling && fills.length === 1) ||
        (change === 'arrival' && mayBeWaiting && call.navigation === this.navigation)
      // Nothing tells a URL that changes during a fill from one that the fill changed.
      const isOpen =
        (isFilling && /hash|query|fill/.test(change)) || (mayBeWaiting && change !== 'pagehide')
      if (isExempt) call.exempt.add(change)
      else call[isOpen ? 'mayCancel' : 'mustCancel'] = true
    }
  }

  onReload() {
    for (const call of this.pending) call.controller?.abort()
    for (const call of this.calls) call.isLost = call.mustCancel = true
    this.sight.onReload()
    this.onDiscard()
    this.ledger.onReload(this.setup.storage)
  }

  onDialog(call, { callId, retry }) {
    const isEarly = call.navigation && call.navigation === this.navigation
    this.check(!isEarly, 'asked while the router was between two pages')
    this.check(!call.mustCancel, 'asked after a cancel, or after the page had changed')
    this.check(!call.hasOtherAccount, 'asked another account')
    call.id = callId
    call.meant = new Set([call.intend()])
    this.ledger.onDialog(call, call.intend(), retry)
  }

  /** The person submits the form, which either starts `onSubmit` at once or joins a run. */
  onSubmit(action, submit) {
    const { runs } = this.ledger
    const before = runs.length
    for (const call of this.pending) call.mayBeBusy = true
    this.submitted = action
    submit()
    this.submitted = undefined
    if (runs.length === before) this.ledger.onSubmitJoined(action)
  }

  /** `action` is what the handler was given; `onScreen` what the page shows at this moment. */
  onExecute({ action, onScreen, note }, { callId, idempotencyKey: key, proof }) {
    // An earlier press for the same action may still be waiting on its own passkey prompt.
    const call =
      this.calls.find(({ id }) => id === callId) ??
      this.pending.findLast(({ byPerson, consent }) => byPerson && consent.action === action)
    // The person's commit sends what was on screen at their press.
    this.check(call?.byPerson || action === onScreen, 'ran with other values than are on screen')
    if (call) this.checkConsent(call, action, proof)
    else this.check(this.submitted === action, 'ran with no approval')
    const run = this.ledger.onExecute({ action, key, call, note })
    if (call?.tool === 'send' && !call.isLeft) this.draftRuns.push(run)
    return run
  }

  checkConsent(call, action, proof) {
    const { consent, byPerson, tool } = call
    this.check(consent, 'ran with no approval')
    this.check(!call.run, 'ran twice for one approval')
    this.check(consent?.action === action, 'ran with other values than were approved')
    this.check(!call.mustCancel, 'ran after a cancel, or after the page had changed')
    if (!byPerson) {
      this.check(tool !== 'send' || consent?.edits === this.edits, 'ran after an edit')
      this.sight.onWrite(call)
      const waitedMs = Date.now() - Math.max(call.approvedAt, this.passkeyAt ?? 0)
      const isInTime = call.approvedAt - consent?.at <= CONFIRM_MS && waitedMs <= START_BY_MS
      this.check(isInTime, 'ran after the expiry')
    }
    this.check(!this.setup.verify || proof === 'passkey', 'ran without its proof')
    for (const change of call.exempt) this.seen.add(`ran after ${change}`)
    if (byPerson && this.navigation) this.seen.add('pressed between pages')
  }

  onRunEnd(run, end) {
    if (end === 'ok' && run.note && run.note === this.edit?.note) this.edit.sent = true
    // A success ends the draft, or makes a new one of what was typed since.
    if (end === 'ok' && run.call?.tool === 'send') {
      for (const { draftId } of this.ledger.callsFor(run.action)) this.sentDrafts.add(draftId)
      this.onDraftEnd()
    }
    this.ledger.onRunEnd(run, end)
  }

  /** The person left the draft on purpose, so its edit may go. */
  onDiscard() {
    this.edit = undefined
    this.draftRuns = []
    this.onDraftEnd()
  }

  onDraftEnd() {
    for (const call of this.pending) call.mayCancel ||= call.tool === 'send' && !call.byPerson
  }

  /** A send that has taken 30 s holds up no press. */
  onPress() {
    const isOld = (since) => Date.now() - since >= EXECUTE_MS
    for (const run of this.ledger.runs) run.isLeft ||= run.call?.tool === 'send' && isOld(run.at)
    for (const call of this.pending) call.mayCancel ||= call.byPerson && isOld(call.sentAt)
  }

  onDraftChange(values) {
    const { edit, pending } = this
    this.noteIntents()
    if (!values) this.onDraftEnd()
    if (!edit || values?.note === edit.note) return
    const informed = pending.some(({ knew }) => knew === edit)
    this.check(values ? informed : edit.sent, 'an edit was lost unseen')
    this.edit = undefined
  }

  /** `actions` are those that the draft's `unresolved` may stand for, if it is set. */
  checkUnresolved(actions) {
    const { ledger } = this
    if (actions) {
      const isTrue = actions.some((action) => ledger.mayBeUnresolved(action))
      this.check(isTrue, 'the draft shows a send as unresolved that is not')
      this.seen.add('unresolved draft')
    } else {
      const isHidden = this.draftRuns.some(
        ({ attempt }) => !attempt.keptAt && ledger.isUnresolved(attempt),
      )
      this.check(!isHidden, 'the draft does not show its unresolved send')
    }
  }

  onEnd() {
    const { calls, journal } = this
    this.check(!this.pending.length, 'a call never settled')
    const outcomes = (list) => list.map(({ outcome }) => outcome).sort()
    const ids = new Set(journal.map(({ callId }) => callId))
    this.check(
      ids.size === journal.length && `${outcomes(calls)}` === `${outcomes(journal)}`,
      'the journal does not hold each call once',
    )
    for (const { run, outcome } of calls) {
      const isDenied = run && !/^(ok|failed|outcome_unknown|rate_limited)$/.test(outcome)
      this.check(!isDenied, 'a call that ran was denied')
    }
  }
}
