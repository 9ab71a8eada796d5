const ANSWER_BY_MS = 55_000
const START_BY_MS = 45_000
const EXECUTE_MS = 30_000

/**
 * The model: what person, agent and server have seen, kept without a look inside the core. It
 * collects faults, since the core would catch a throw from one of its callbacks.
 */
export class Witness {
  faults = []
  /** Counts what must withdraw a confirmation: navigating, unmounting, hiding, signing out. */
  breaks = 0
  edits = 0
  /** The person's latest edit, for as long as it has to stay in the draft. */
  edit
  calls = []
  journal = []
  /** By call id. */
  approvals = new Map()
  started = new Set()
  /** For each action whose success nobody has heard of, its idempotency key. */
  openKeys = new Map()
  usedKeys = new Set()
  runningKeys = new Set()

  check(holds, fault) {
    if (!holds) this.faults.push(fault)
  }

  /** What a click on Confirm, or on the app's own button, agrees to. */
  consent(action) {
    return { action, breaks: this.breaks, edits: this.edits, at: Date.now() }
  }

  onCall(call, result) {
    this.calls.push(call)
    const sentAt = (call.sentAt = Date.now())
    void result.then((answer) => {
      call.answer = answer
      call.outcome = answer.ok === false ? answer.code : 'ok'
      this.check(call.byPerson || Date.now() - sentAt <= ANSWER_BY_MS, 'a call answered late')
      if (call.controller?.signal.aborted) return
      if (call.outcome === 'conflict' && answer.draft.note === this.edit?.note)
        this.edit.told = true
      const { action, key } = (call.byPerson ? answer.value : answer) ?? {}
      if (key && this.openKeys.get(action) === key) this.openKeys.delete(action)
    })
  }

  /** `action` is what the handler was given; `onScreen` what the page shows at this moment. */
  onExecute({ action, onScreen, isDraft }, { callId, idempotencyKey: key, proof }, verified) {
    // An earlier press for the same action may still be waiting on its own passkey prompt.
    const press = this.calls.findLast(
      ({ consent, answer }) => consent?.action === action && !consent.used && !answer,
    )
    const consent = this.approvals.get(callId) ?? press?.consent
    this.check(consent, 'ran with no approval')
    if (consent) {
      this.check(!consent.used, 'ran twice for one approval')
      this.check(consent.action === action, 'ran with other values than were approved')
      this.check(consent.breaks === this.breaks, 'ran after the page had changed')
      this.check(!isDraft || consent.edits === this.edits, 'ran after an edit')
      this.check(press || Date.now() - consent.at <= START_BY_MS, 'ran after the expiry')
      consent.used = true
    }
    this.check(action === onScreen, 'ran with other values than are on screen')
    this.check(!verified || proof === 'passkey', 'ran without its proof')

    const openKey = this.openKeys.get(action)
    this.check(!openKey || key === openKey, 'a retry had another key')
    this.check(openKey || !this.usedKeys.has(key), 'a new action had an old key')
    // A run counts as hung once its own call and a retry have both timed out.
    const overdue = this.calls.filter(
      ({ sentAt, outcome = 'outcome_unknown' }) =>
        outcome === 'outcome_unknown' && Date.now() - sentAt >= EXECUTE_MS,
    )
    const isHung = overdue.length >= 2
    this.check(!this.runningKeys.has(key) || isHung, 'a retry ran beside the run in progress')
    this.openKeys.set(action, key)
    this.usedKeys.add(key)
    this.runningKeys.add(key)
    this.started.add(callId)
  }

  onDraftChange(values) {
    const { edit } = this
    if (!edit || values?.note === edit.note) return
    const informed = this.calls.some(({ knew, answer }) => knew === edit && !answer)
    this.check(values ? informed : edit.sent, 'an edit was lost unseen')
    this.edit = undefined
  }

  onEnd() {
    this.check(
      this.calls.every(({ answer }) => answer),
      'a call never settled',
    )
    // Two presses of the person's button share one answer.
    const answered = [
      ...new Map(this.calls.map((call) => [call.byPerson ? call.answer : call, call])).values(),
    ]
    const outcomes = (list) => list.map(({ outcome }) => outcome).sort()
    const ids = new Set(this.journal.map(({ callId }) => callId))
    this.check(
      ids.size === this.journal.length && `${outcomes(answered)}` === `${outcomes(this.journal)}`,
      'the journal does not hold each call once',
    )
    for (const { callId, outcome, input } of this.journal) {
      if (!this.started.has(callId)) continue
      const { startedAtCancel } = this.calls.find((call) => call.input === input)
      this.check(startedAtCancel?.has(callId) ?? true, 'ran after a cancel')
      this.check(/^(ok|failed|outcome_unknown)$/.test(outcome), 'a call that ran was denied')
    }
  }
}
