import { flatten, PATHS, SECRET, textOf } from './forms.js'

const isValid = ({ name, pay }) => !!name && !pay.endsWith('?')

/** The promises of the docs on drafts, judged by the form, the server and the answers alone. */
export class Rules {
  faults = []
  seen = new Set()
  /** The calls that have yet to answer, the person's among them. */
  pending = new Set()
  /** The form and the server through time, as `{ id, form, held }`. */
  moments = []
  requests = []
  /** What the person has typed and the form still holds, by path. */
  typed = new Map()
  /** The texts that were left unsent, each with the record that it was for. */
  strays = new Map()
  /** The values that a prepare last showed the agent, and those of a `stale` since. */
  shown = {}
  /** The moment at which the agent last got each `draftId`. */
  draftsAt = new Map()
  /** For each record, the person's commit that nothing has come after. */
  lastWords = []
  /** The form may hold something that counts as the person's, if only in doubt. */
  mayBeEdited = false
  hasPressed = false
  /** What the page may take for the record, after a load that passed for an edit or met a save. */
  believed = []
  /** A save has started beside one whose form was gone. */
  hasLeftSave = false
  hasJustLeft = false
  /** What the form held and its record did not, when that was left. */
  leftUnsaved = []
  /** The modal that is known to cover the page. */
  cover

  constructor(server) {
    this.server = server
  }

  check(holds, fault) {
    if (!holds) this.faults.push(fault)
  }

  noteMoment() {
    const { id, values } = this.editor
    return this.moments.push({ id, form: textOf(values), held: [...this.server.known] }) - 1
  }

  /** What leaving or overwriting would lose. */
  get unsent() {
    const { id } = this.editor
    const held = [this.server.known[id], this.server.records[id], ...this.believed]
    return [...this.typed].filter(([path, value]) => held.every((each) => each[path] !== value))
  }

  onType(path, value) {
    const { id } = this.editor
    const isBack = this.server.requests.some(
      (each) => each.id === id && each.before[path] === value && each.values[path] !== value,
    )
    if (isBack) this.seen.add('typed back during a save')
    for (const save of [...this.server.requests, ...this.pending]) save.isOutdated = true
    this.typed.set(path, value)
    this.mayBeEdited = true
  }

  /** What the app overwrites is not lost by Toolmount. */
  onLoad(record) {
    const { id, values, isVue } = this.editor
    const { known, records, requests } = this.server
    const isSaving = [...requests, ...this.pending].some(
      (each) => each.id === id && each.values && textOf(each.values) !== textOf(record),
    )
    // A reply that is still to come is later news, and a reactive object shows only its values.
    const isNews =
      !requests.some((each) => each.id === id) && textOf(record) === textOf(records[id])
    if (isNews && known[id] !== records[id] && (!isVue || textOf(values) === textOf(record))) {
      this.typed = new Map(this.unsent)
      this.lastWords[id] = undefined
      // A reactive object's load passes for part of a patch that is under way, too.
      const isPatching = [...this.pending].some(({ patch }) => patch)
      if (isVue && (this.hasPressed || isPatching)) this.believed.push(known[id])
      known[id] = records[id]
    }
    for (const [path, value] of this.typed) if (values[path] !== value) this.typed.delete(path)
    // Values that came along from another record are all that the page knows of this one.
    const loaded = this.hasJustLeft ? values : record
    // A reactive object does not say which of them came along.
    const mayBeStray = isVue && this.hasJustLeft
    if (mayBeStray) this.believed.push(values)
    const isUnknown = mayBeStray && this.leftUnsaved.some(([path, value]) => values[path] === value)
    this.hasJustLeft = false
    for (const save of [...this.requests, ...this.pending]) {
      if (save.id !== id || !save.values) continue
      save.isOutdated ||= isUnknown || textOf(save.values) !== textOf(loaded)
    }
    if (isSaving) this.believed.push(record)
    // A reactive object reports no load.
    if (isVue && this.hasPressed) this.mayBeEdited = true
    if (!this.mayBeEdited) this.seen.add('loaded into an untouched form')
    this.noteMoment()
  }

  onLeave() {
    const { id } = this.editor
    const name = new Map(this.unsent).get('name')
    // A text that is back on its own record, and is sent there, is no longer unsent.
    const held = this.editor.values.name
    const isSending = [...this.pending, ...this.requests].some(
      (each) => each.id === id && each.values?.name === held && !each.hasFailed,
    )
    if (this.strays.get(held) === id && isSending) this.strays.delete(held)
    const isOnItsWay = [...this.pending].some(({ values }) => values?.name === name)
    const wasSent = this.requests.some((each) => each.values.name === name && !each.hasFailed)
    if (name?.startsWith('Typed') && !isOnItsWay && !wasSent) this.strays.set(name, id)
    for (const call of this.pending) call.isLeft = true
    this.hasJustLeft = true
    this.leftUnsaved = Object.entries(this.editor.values).filter(
      ([path, value]) => this.server.known[id][path] !== value,
    )
    this.typed.clear()
    this.lastWords.length = this.believed.length = 0
  }

  onNewForm() {
    for (const call of this.pending) call.isClosed = true
    this.typed.clear()
    this.lastWords.length = 0
    this.mayBeEdited = this.hasPressed = false
  }

  onAgentLeaves() {
    this.check(!this.unsent.length, 'the agent left an unsent edit behind')
  }

  onPatch(before, form) {
    const after = flatten(form)
    this.check(after.pay === before.pay && form.owner.taxId, 'a patch changed a hidden value')
    for (const [path, value] of this.unsent) {
      if (after[path] === value) continue
      const patches = [...this.pending].filter(({ patch }) => patch?.[path] === after[path])
      const knew = patches.some(({ shown }) =>
        Object.values(shown).some((each) => each[path] === value),
      )
      // A save that starts after the patch was sent can make an edit of what was none.
      const since = Math.min(...patches.map(({ at }) => at))
      const wasSaved = this.moments.slice(since).some(({ id, held }) => held[id][path] === value)
      this.check(knew || wasSaved, 'a patch overwrote an edit that the agent had not seen')
      this.seen.add('overwrote an edit that it had seen')
    }
    for (const path of PATHS) if (after[path] !== before[path]) this.typed.delete(path)
    if (textOf(after) !== textOf(before)) {
      for (const save of [...this.server.requests, ...this.pending]) save.isOutdated = true
    }
    this.noteMoment()
  }

  onApproval() {
    this.lastWords[this.editor.id] = undefined
  }

  onRequest(request) {
    const { id, values, fate } = request
    this.check((this.strays.get(values.name) ?? id) === id, "saved another record's edit")
    const sentBefore = this.requests.some(
      (each) => each.id === id && each.hasFailed && textOf(each.values) === textOf(values),
    )
    if (sentBefore) this.seen.add(`${fate} after a failure`)
    this.hasLeftSave ||= [...this.pending].some((call) => call.isLeft || call.isClosed)
    request.isOutdated = [...this.pending].some(
      (call) => (call.isOutdated || call.isLeft) && textOf(call.values ?? {}) === textOf(values),
    )
    if (fate === 'repeated') this.onRepeat(request)
    this.requests.push(request)
    this.noteMoment()
  }

  /**
   * A retry answers for its first attempt, whatever has been stored since. Only a save that the
   * page knows to have succeeded, and that no load or edit has contradicted, ends the earlier keys.
   */
  onRepeat({ id, values }) {
    const { known } = this.server
    if (textOf(known[id]) === textOf(values)) return
    const last = this.requests.findLast((each) => each.id === id && each.fate !== 'refused')
    const isRecord = textOf(last.values) === textOf(known[id])
    if (last.hasFailed === false && isRecord && !last.isOutdated) return
    this.seen.add('a retry answered for its first attempt')
    known[id] = values
  }

  /** `tool` is the agent's, or absent for the person's `commit()`. */
  async onCall(call, run) {
    const { id, values, modal } = this.editor
    Object.assign(call, { id, at: this.noteMoment(), shown: this.shown })
    // It knows what it has sent itself.
    for (const [at, { patch }] of [...this.pending].entries()) {
      if (patch) call.shown = { ...call.shown, [at]: patch }
    }
    call.draftAt = this.draftsAt.get(call.input?.draftId)
    call.isCovered = !!modal && modal === this.cover
    if (!call.tool) this.lastWords[id] = Object.assign(call, { values })
    this.pending.add(call)
    const answer = (call.answer = await run())
    this.pending.delete(call)
    this.noteMoment()
    const outcome = answer.ok === false ? answer.code : (answer.status ?? 'ok')
    this.seen.add(`${call.tool ?? 'press'} ${outcome}`)
    // A reply that comes after its call has timed out is as good as lost.
    if (outcome === 'outcome_unknown')
      for (const each of this.server.requests) each.isOutdated = true
    if (call.tool) this.onAnswer(call, outcome, modal)
    else this.onOutcome(call, outcome)
    return answer
  }

  onAnswer(call, outcome, modal) {
    const { tool, answer } = call
    this.check(!JSON.stringify(answer).includes(SECRET), 'a hidden value reached the agent')
    if (answer.draft) {
      const kept = outcome === 'stale' && this.shown
      this.shown = { ...kept, [outcome]: flatten(answer.draft) }
    }
    if (answer.draftId && tool === 'edit') this.draftsAt.set(answer.draftId, call.at)
    if (call.isCovered && modal === this.editor.modal) {
      this.check(answer.ok === false, 'a tool ran behind a modal')
      this.seen.add('refused behind a modal')
    }
    if (tool === 'open' && outcome === 'conflict') {
      this.check(this.mayBeEdited || call.isClosed, 'an untouched form held the agent back')
    }
    if (tool !== 'save' || answer.ok === false) return
    // A draft that has been sent stays so.
    const at = outcome === 'already_saved' ? call.draftAt : call.at
    const since = this.moments.slice(at)
    const isHeld = since.some(({ id, form }) => this.wasHeld(id, form, at))
    this.check(isHeld, `the agent heard ${outcome}, and the server holds something else`)
  }

  onOutcome(call, outcome) {
    const { id, values, at } = call
    if (call.answer.ok) {
      const isHeld = this.wasHeld(id, textOf(values), at)
      this.check(isHeld, `the person heard ${outcome}, and the server holds something else`)
      if (call.isClosed) this.seen.add('saved after closing')
      if (call.isCovered) this.seen.add('saved behind a modal')
      return
    }
    const hasCause = {
      invalid_input: !isValid(values),
      conflict: this.moments.some((moment) => moment.id !== id),
      busy: this.hasLeftSave,
      cancelled: this.editor.isVue && call.isLeft,
    }
    const hasFailed = this.requests.some((each) => each.id === id && each.hasFailed)
    this.check(hasCause[outcome] ?? hasFailed, `the person's save was ${outcome} for no reason`)
  }

  wasHeld(id, text, since) {
    return this.moments.slice(since).some(({ held }) => textOf(held[id]) === text)
  }

  /** No task is left to run. */
  onIdle() {
    const { modal, dialogs } = this.editor
    if (!dialogs.length) this.cover = modal
    if (this.pending.size) return
    this.lastWords.forEach((call, id) => {
      const isHeld = !call?.answer.ok || textOf(call.values) === textOf(this.server.known[id])
      this.check(isHeld, "an earlier save overwrote the person's last")
    })
  }

  onEnd() {
    this.check(!this.pending.size, 'a call never answered')
  }
}
