const EXECUTE_MS = 30_000
const ANSWER_BY_MS = 55_000
const PATIENCE_MS = 30_000
const KEEP_MS = 600_000

const REFUSALS = /^(busy|cancelled|conflict|declined|expired|stale|timeout)$/

/** The person always hears. An agent gives up without a word. */
export const isHeard = ({ byPerson, isAborted, sentAt }) =>
  byPerson || (!isAborted && Date.now() - sentAt <= PATIENCE_MS)

/** It succeeded after its agent had been told to ask later, and nobody has yet. */
const isKept = ({ keptAt, mayBeDone }) => !mayBeDone && Date.now() - keptAt <= KEEP_MS

const recordOf = (action) => action.split('|')[0]

/**
 * The rules for retries. An attempt is one action's key and runs, until a caller hears of its
 * success. Nobody outside the core sees a call join a run, so some facts have a sure form and a
 * `may` form, and the core is free in between.
 */
export class Ledger {
  runs = []
  /** Oldest first. */
  attempts = []

  constructor(witness) {
    this.witness = witness
    this.check = (holds, fault) => witness.check(holds, fault)
  }

  get isFormSaving() {
    return this.runs.some(
      ({ action, end, at }) => /^credit/.test(action) && !end && Date.now() - at < EXECUTE_MS,
    )
  }

  /** The person has seen a kept success, so their same action is a new one. */
  attemptFor(action, byPerson) {
    return this.attempts.findLast((each) => each.action === action && !(byPerson && each.keptAt))
  }

  /** The calls that have started or may have joined a run of `action`. */
  callsFor(action, except) {
    return this.witness.calls.filter((call) => call !== except && call.meant.has(action))
  }

  isAwaited(action, except) {
    return this.callsFor(action, except).some(({ answer }) => !answer)
  }

  isUnresolved(attempt, except) {
    if (!attempt || attempt.mayBeDone) return false
    const { runs, action } = attempt
    // A success is on its way to a caller, who may yet hear it.
    if (runs.some(({ end }) => end === 'ok') && this.isAwaited(action, except)) return false
    return runs.some(
      ({ call, end, isLost }) => end !== 'refused' && (isLost || (call ? call.answer : end)),
    )
  }

  mayBeUnresolved(action, except) {
    const runs = this.attempts.flatMap((each) => (each.action === action ? each.runs : []))
    if (!runs.length) return false
    return (
      runs.some(({ end, submits }) => end !== 'refused' || submits.length) ||
      // The server refused, but someone may have stopped waiting before it did.
      this.callsFor(action, except).some(
        ({ outcome, isLost }) => !outcome || outcome === 'outcome_unknown' || isLost,
      )
    )
  }

  /** A retry may have waited for it until it timed out too. */
  mayBeHung(run, except) {
    const hasWaited = (since) => Date.now() - Math.max(since, run.at) >= EXECUTE_MS
    const retries = this.callsFor(run.action, except).filter(
      (call) => !call.run && (!call.answer || call.outcome === 'outcome_unknown'),
    )
    return (
      run.isLeft ||
      run.submits.some(hasWaited) ||
      retries.some(({ sentAt }) => hasWaited(sentAt) || Date.now() - sentAt >= ANSWER_BY_MS)
    )
  }

  onCall(call) {
    const [action] = call.meant
    const attempt = this.attemptFor(action, call.byPerson)
    // A call that waits for earlier ones may end up at another record.
    if (this.isUnresolved(attempt) && !call.isHeld)
      call.retries = { attempt, successes: attempt.successes }
    call.cannotJoin = this.runs.filter(
      (run) =>
        run.isLost ||
        (run.end &&
          !this.isAwaited(run.action) &&
          (call.byPerson || !this.attempts.includes(run.attempt) || !run.attempt.keptAt)),
    )
    call.knownHung = this.runs.filter(({ isHung }) => isHung)
  }

  onDialog(call, action, retry) {
    const attempt = this.attemptFor(action)
    this.check(!attempt || !isKept(attempt), 'asked again about a success that nobody had heard')
    if (retry) this.witness.seen.add('asked as a retry')
    this.check(!retry || this.mayBeUnresolved(action, call), 'a new action was called a retry')
    this.check(retry || !this.isUnresolved(attempt, call), 'a retry was not called one')
    this.check(
      this.inProgress(attempt).every((run) => this.mayBeHung(run, call)),
      'a retry asked again while its run was in progress',
    )
  }

  inProgress(attempt) {
    const run = attempt?.mayBeDone ? undefined : attempt?.runs.at(-1)
    return run && !run.end && !run.isLost ? [run] : []
  }

  onExecute({ action, key, call, note }) {
    const { seen } = this.witness
    let attempt = this.attemptFor(action, !call || call.byPerson)
    if (attempt?.key === key) {
      attempt.mayBeDone = false
      attempt.keptAt = undefined
      for (const run of this.inProgress(attempt)) {
        this.check(this.mayBeHung(run, call), 'a retry ran beside the run in progress')
        seen.add('ran after a hung run')
      }
      if (attempt.runs.at(-1).isLost) seen.add('same key after a reload')
      if (attempt.wasLate) seen.add('same key after a late success')
    } else {
      this.check(!attempt || attempt.mayBeDone, 'a retry had another key')
      this.check(!this.runs.some((run) => run.key === key), 'a new action had an old key')
      if (attempt) this.close(attempt)
      attempt = { action, key, runs: [], successes: 0 }
      this.attempts.push(attempt)
    }
    const id = this.runs.length + 1
    const run = { id, action, key, call, note, attempt, at: Date.now(), submits: [] }
    this.runs.push(run)
    attempt.runs.push(run)
    if (call) call.run = run
    return run
  }

  onSubmitJoined(action) {
    const run = this.attemptFor(action, true)?.runs.at(-1)
    const isOpen = run && !run.isLost && (run.end ? this.isAwaited(action) : !run.isHung)
    // A form holds back a submit while an agent's fill is half done.
    const mayBeFilling = this.witness.pending.some(({ tool }) => tool === 'credit')
    this.check(isOpen || mayBeFilling, 'the person submitted, and nothing was sent')
    run?.submits.push(Date.now())
    if (isOpen && run.end === 'ok') run.attempt.mayBeDone = true
  }

  onRunEnd(run, end) {
    Object.assign(run, { end, endedAt: Date.now() })
    if (end !== 'ok') return
    run.attempt.successes++
    // The person who submitted the form waits for as long as it takes.
    if (!run.call) this.close(run.attempt)
    if (run.submits.length) run.attempt.mayBeDone = true
  }

  onAnswer(call) {
    if (call.outcome === 'ok') this.onSuccess(call)
    else if (REFUSALS.test(call.outcome)) this.onRefusal(call)
    else if (call.outcome !== 'unavailable' && call.outcome !== 'invalid_input' && !call.run) {
      this.onJoinFailed(call)
    }
  }

  onSuccess(call) {
    const { runId } = call.byPerson ? call.answer.value : call.answer
    const run = this.runs[runId - 1]
    const isOwn = call.run ? run === call.run : call.meant.has(run?.action)
    this.check(isOwn, "a caller heard of a success that was another action's")
    this.check(!call.cannotJoin.includes(run), 'a caller heard of a success from before its call')
    if (!run || call.isAborted) return
    if (!call.run) this.witness.seen.add('joined a run')
    call.attempt = run.attempt
    if (call.pendingId) run.attempt.keptAt ??= Date.now()
    else if (isHeard(call)) this.close(run.attempt)
    else run.attempt.wasLate = true
  }

  onHeard({ attempt }) {
    if (attempt) this.close(attempt)
  }

  onRefusal({ answer, meant, retries, navigation }) {
    if (/earlier attempt may have taken effect/.test(answer.error)) {
      this.witness.seen.add('refused a retry')
      // A call that is refused before its values are read is judged by its record alone.
      const records = [...meant].map(recordOf)
      const hasEarlier = this.runs.some(({ action }) => records.includes(recordOf(action)))
      this.check(hasEarlier || navigation, 'a refusal spoke of an attempt that never was')
    } else if (retries && meant.size === 1 && meant.has(retries.attempt.action)) {
      const { attempt, successes } = retries
      const isStill = attempt.successes === successes && this.isUnresolved(attempt)
      this.check(!isStill, 'a refused retry did not say that it may have taken effect')
    }
  }

  onJoinFailed({ answer, meant, cannotJoin, knownHung }) {
    const timedOut = /took too long/.test(answer.error)
    const runs = this.runs.filter((run) => meant.has(run.action) && !cannotJoin.includes(run))
    this.check(runs.length, "a caller heard of a failure that was another action's")
    if (!timedOut || !runs.length) return
    const fresh = runs.filter((run) => !knownHung.includes(run))
    this.check(fresh.length, 'a retry waited for a run that was known to have hung')
    if (fresh.length === 1) fresh[0].isHung = true
  }

  /** No deadline ends the person's submit, so it holds up nobody once its form has gone. */
  onFormGone() {
    for (const run of this.runs) if (!run.call) run.isLeft = true
  }

  onReload(hasStorage) {
    for (const run of this.runs) run.isLost = true
    for (const attempt of this.attempts) attempt.keptAt = undefined
    if (!hasStorage) for (const attempt of this.attempts) this.close(attempt)
  }

  close(attempt) {
    attempt.mayBeDone = true
    this.attempts = this.attempts.filter((each) => each !== attempt)
  }
}
