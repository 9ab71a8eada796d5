import { ToolError } from '@toolmount/core'
import { forgetCalls } from '@toolmount/core/internal'
import { goTo, handles, hidePage, press } from './page.js'
import { Shop } from './Shop.js'
import { clearTimers, freezeFor, passTime, runTasks } from './time.js'
import { Witness } from './Witness.js'

const EXECUTE_MS = 30_000
const FREEZE_MS = 62_000
/** The operations that begin with a press of the person's. */
const PRESSES = /^(approve|decline|switchTicket|navigate|unmount|signOut|pressSend|submitForm)$/

/**
 * What agent, person, router and server do to the shop. The methods below `close` are the
 * operations of a sequence. `choice` is a whole number from 0 to 3.
 */
export class Visit {
  draftIds = []
  urls = 0

  constructor(setup) {
    this.witness = new Witness(setup)
    this.shop = new Shop(setup, this.witness, ({ how }) => this.onOpen(how))
  }

  get isBetweenPages() {
    return this.shop.state.nextOrder !== undefined
  }

  /** A `location` that runs ahead of the screen keeps only the agent's commits truthful. */
  get mayPress() {
    const { shown, setup, state } = this.shop
    return shown && state.signedIn && !(this.isBetweenPages && setup.router === 'locationFirst')
  }

  async step(operation, choice, tasks) {
    const { shop, witness } = this
    if (operation === 'approve' && shop.setup.isAlone && this.isBetweenPages) return
    if (PRESSES.test(operation)) this.pressPage()
    const done = this[operation](choice)
    witness.noteIntents()
    await done
    await runTasks(tasks)
    if (!shop.shown || this.isBetweenPages) return
    const { unresolved } = shop.draft.store.getSnapshot()
    witness.checkUnresolved(unresolved && [0, 1].map((card) => shop.sendOf(unresolved, card)))
  }

  callTool(tool, input, facts) {
    const { shop, witness } = this
    const handle = handles.get(tool)
    const isOpening = witness.pending.some((call) => call.tool === 'open')
    if (!handle || (shop.setup.isAlone && isOpening)) return
    const call = { tool, input, controller: new AbortController(), ...facts }
    if (!/prepare|open/.test(tool)) call.intend = () => shop.actionOf(tool, input.amount)
    return witness.onCall(call, () =>
      handle.execute(input, {
        signal: call.controller.signal,
        // This tells the witness whose dialog opens.
        requestUserInteraction(show) {
          shop.asking = call
          return show()
        },
      }),
    )
  }

  pressPage() {
    this.witness.sight.isAgentsDoing = false
    this.willRedirect = false
    press()
  }

  /** The app goes to another record: at once, in a dialog, by a slow loader or by a redirect. */
  onOpen(how) {
    if (this.isBetweenPages) return
    this.witness.sight.isAgentsDoing = true
    this.willRedirect = how === 3
    if (how === 1) this.switchTicket()
    else if (how === 2) this.setOut({ byAgent: true })
    else this.navigate(2)
    if (how === 1 && this.shop.shown) this.remount()
  }

  setOut(navigation = {}) {
    const { shop, witness } = this
    const { router } = shop.setup
    const order = 1 - shop.state.order
    if (router !== 'urlLast') witness.onChange(router === 'urlFirst' ? 'query' : 'record')
    witness.navigation = navigation
    shop.render({ nextOrder: order })
    if (router !== 'urlLast') goTo({ pathname: `/orders/${order}` })
  }

  remount() {
    this.shop.show(false)
    this.shop.mount()
  }

  async close() {
    if (this.isBetweenPages) await this.step('route', 1)
    await passTime(900_000)
    // No time limit ends the person's commit.
    this.shop.requests.push(...this.shop.lostRequests)
    while (this.witness.pending.length && this.shop.requests.length) await this.step('fail', 1)
    this.witness.onEnd()
    this.shop.unload()
    await passTime(0)
    handles.clear()
    forgetCalls()
    clearTimers()
  }

  wait() {}

  /** An agent that works alone waits for this answer before it goes on. */
  async open(how) {
    if (this.witness.setup.isAlone) await this.step('timeOut', 0).then(() => passTime(1500))
    void this.callTool('open', { how })
    if (this.witness.setup.isAlone) await passTime(2500)
  }

  /** The page that the agent opened sends it on, once its data has come. */
  redirect() {
    if (!this.willRedirect || this.isBetweenPages) return
    this.willRedirect = false
    this.witness.onChange('record')
    this.shop.render({ order: 1 - this.shop.state.order })
    goTo({ pathname: `/orders/${this.shop.state.order}` }, { replace: true })
  }

  waitForOutcome(choice) {
    const slow = this.witness.calls.filter(({ pendingId, isLost }) => pendingId && !isLost)
    const call = slow.at(choice ? -1 : 0)
    if (!call) return
    const asker = { sentAt: Date.now() }
    void handles
      .get('wait_for_outcome')
      .execute({ callId: call.pendingId }, { signal: new AbortController().signal })
      .then((answer) => this.witness.onOutcome(call, answer, asker))
  }

  /** The person approves only after the agent has been told to wait. */
  async approveLate(choice) {
    const other = this.shop.form ? ['fillForm'] : ['prepare', 'commit']
    for (const operation of choice > 1 ? other : ['commitPlain']) await this.step(operation, 1)
    await this.step('timeOut', 2)
    for (const operation of ['approve', 'passkey']) await this.step(operation, 1)
    if (choice % 2) await this.step('succeed', 1)
  }

  prepare(choice) {
    const { edit } = this.witness
    void this.callTool('prepare', { amount: 1 + (choice % 2) }, { knew: edit?.told && edit })?.then(
      ({ draftId }) => draftId && this.draftIds.push(draftId),
    )
  }

  edit(choice) {
    if (!this.shop.shown) return
    const note = `edit ${++this.witness.edits}`
    this.witness.edit = { note }
    this.shop.draft.edit(choice ? { note, amount: choice } : { note })
  }

  discard() {
    this.witness.onDiscard()
    this.shop.draft.discard()
  }

  commit(choice) {
    this.callTool('send', { draftId: this.draftIds.at(choice ? -1 : -2) ?? 'none' })
  }

  commitPlain(choice) {
    this.callTool('refund', { amount: choice ? 2 : 1 })
  }

  fillForm(choice) {
    this.callTool('credit', { amount: choice ? 2 : 1 })
  }

  /** All the steps up to a running commit, which chance alone would seldom take twice in a row. */
  async startCommit(choice) {
    const other = this.shop.form ? ['fillForm'] : ['prepare', 'commit']
    const calls = choice > (this.shop.form ? 0 : 1) ? other : ['commitPlain']
    for (const operation of [...calls, 'approve', 'passkey']) await this.step(operation, 1)
  }

  /** A commit and its retry both time out. */
  async hang(choice) {
    for (let times = 0; times < 2; times++) {
      await this.step('startCommit', choice)
      await this.step('timeOut', 2)
    }
  }

  pressSend(choice) {
    const { shop, witness, press } = this
    const { values } = shop.draft.store.getSnapshot()
    if (!this.mayPress || !values) return
    if (press && !press.answer && !press.isLeft && !press.isLost) {
      const isSame = JSON.stringify(press.values) === JSON.stringify(values)
      const isRecent = Date.now() - press.sentAt < EXECUTE_MS
      // A second press is part of the first, and may neither run nor be journaled by itself.
      if (isSame && isRecent) {
        witness.onPress()
        return void shop.draft.commit()
      }
      // Nobody outside the core sees when a press has joined a run, and so whether that is 30 s ago.
      if (isSame && !(Date.now() - press.run?.at >= EXECUTE_MS)) return
    }
    witness.onPress()
    const intend = () => shop.actionOf('send')
    const consent = witness.consent(intend())
    this.press = { tool: 'send', byPerson: true, values, intend, consent }
    void witness.onCall(this.press, shop.draft.commit)
    // The press scrolls the page, and a scroll spy sets the hash.
    if (choice === 0) this.navigate(0)
  }

  typeInForm(choice) {
    const { note, amount, csrf } = this.shop.fields
    if (choice === 0) return void csrf.value++
    if (choice === 1) amount.value = 3 - amount.value
    else note.value = note.value === 'a' ? 'b' : 'a'
    const field = choice === 1 ? amount : note
    field.dispatchEvent(new Event('input', { bubbles: true }))
  }

  submitForm() {
    const { shop, witness } = this
    if (this.mayPress) witness.onSubmit(shop.actionOf('credit'), () => shop.element.requestSubmit())
  }

  approve() {
    this.shop.dialogs.pop()?.answer(true)
  }

  decline() {
    this.shop.dialogs.pop()?.answer(false)
  }

  passkey(choice) {
    const prompt = this.shop.prompts.pop()
    this.witness.passkeyAt = Date.now()
    if (choice) prompt?.pass('passkey')
    else prompt?.fail(new Error('Dismissed.'))
  }

  cancel(choice) {
    const pending = this.witness.pending.filter(
      ({ controller, pendingId }) => controller && !pendingId,
    )
    const call = pending[choice % pending.length]
    if (call) this.witness.onAbort(call)
  }

  succeed(choice) {
    const request = this.shop.requests[choice ? 'pop' : 'shift']()
    if (!request) return
    this.witness.onRunEnd(request.run, 'ok')
    request.resolve({ runId: request.run.id })
  }

  fail(choice) {
    const request = this.shop.requests.pop()
    if (!request) return
    this.witness.onRunEnd(request.run, choice ? 'failed' : 'refused')
    if (choice > 1) request.reject(new Error('The server is down.'))
    else request.reject(new ToolError(choice ? 'outcome_unknown' : 'rate_limited', 'No luck.'))
  }

  /** What is on screen changes, and the URL does not. */
  swap() {
    this.shop.render({ card: 1 - this.shop.state.card })
  }

  switchTicket() {
    this.witness.onChange('record')
    this.shop.render({ ticket: 1 - this.shop.state.ticket })
  }

  navigate(choice) {
    const { shop, witness } = this
    if (choice < 2) {
      witness.onChange(choice ? 'query' : 'hash')
      return goTo(choice ? { search: `?tab=${++this.urls}` } : { hash: `#${++this.urls}` })
    }
    if (this.isBetweenPages) return
    witness.onChange('record')
    shop.render({ order: 1 - shop.state.order })
    goTo({ pathname: `/orders/${shop.state.order}` })
  }

  /** The router sets out for the other order, or arrives there. */
  route(choice) {
    const { shop, witness } = this
    const { router } = shop.setup
    const order = 1 - shop.state.order
    const pathname = `/orders/${order}`
    if (!this.isBetweenPages) {
      if (shop.setup.isAlone) return
      this.pressPage()
      return this.setOut()
    }
    witness.onChange('arrival')
    // A press on the old page does not make it the person's navigation.
    witness.sight.isAgentsDoing ||= !!witness.navigation?.byAgent
    witness.navigation = undefined
    shop.render({ order, nextOrder: undefined })
    if (router === 'urlLast') goTo({ pathname })
    if (choice === 0 && shop.shown) this.remount()
    if (choice > 1) return passTime(20)
  }

  unmount(choice) {
    if (!this.shop.shown) return this.shop.show(true)
    // Hiding keeps the draft.
    this.witness.onChange(choice ? 'record' : 'hidden')
    if (choice) this.remount()
    else this.shop.show(false)
  }

  signOut(choice) {
    const { account, signedIn } = this.shop.state
    this.witness.onChange(choice ? 'account' : 'session')
    this.shop.render(choice ? { account: -account } : { signedIn: !signedIn })
  }

  async timeOut(choice) {
    // The core looks at a busy router every few milliseconds, which would take most of the time.
    if (choice && this.isBetweenPages) await this.step('route', 1)
    await passTime([1000, 20_000, 31_000, 301_000][choice])
  }

  freeze(choice) {
    if (choice === 0) {
      this.witness.onChange('pagehide')
      hidePage()
    }
    freezeFor(FREEZE_MS)
    if (choice > 1) this.succeed(1)
  }

  reload() {
    hidePage()
    forgetCalls()
    this.witness.onReload()
    this.shop.unload()
    this.shop.load()
  }
}
