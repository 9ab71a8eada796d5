import { createRegistry } from '@toolmount/core'
import { createDraft, createProvider, createScope, createTool } from '@toolmount/core/binding'
import { vi } from 'vitest'
import * as z from 'zod'
import { goTo, handles, passTime, runTasks } from './page.js'
import { Witness } from './Witness.js'

const Refund = z.object({
  amount: z.number().transform((euros) => euros * 100),
  note: z.string().optional(),
})

let accounts = 0

/**
 * An order page with a drafted refund and a plain commit, driven as a binding drives the core. Its
 * methods below `render` are the operations of a sequence. `choice` is a small whole number.
 */
export class Shop {
  witness = new Witness()
  state = { account: ++accounts, signedIn: true, order: 0, card: 0 }
  /** The pending dialogs, passkey prompts and requests to the server. */
  dialogs = []
  prompts = []
  runs = []
  draftIds = []

  constructor(guards) {
    this.guards = guards
    const registry = createRegistry({
      confirm: (request, { signal }) => this.showDialog(request, signal),
      recordValues: true,
      onEvent: (event) => event.type === 'call' && this.witness.journal.push(event),
    })
    this.scope = createScope(createProvider(undefined, { registry }).scope, {})
    goTo('/orders/0')
    this.mount()
  }

  showDialog({ callId, title }, signal) {
    const { witness } = this
    witness.check(!this.dialogs.some(({ open }) => open), 'two dialogs were open')
    const consent = witness.consent(title)
    return new Promise((resolve) => {
      // It stays answerable once withdrawn, as a careless confirmer would.
      const dialog = {
        open: true,
        answer(approved) {
          if (approved && dialog.open) witness.approvals.set(callId, consent)
          dialog.open = false
          resolve(approved)
        },
      }
      signal.addEventListener('abort', () => (dialog.open = false))
      this.dialogs.push(dialog)
    })
  }

  describe({ account, order, card }, tool, cents, note) {
    return [account, tool, order, card, cents, note].join()
  }

  describeDraft() {
    const { amount, note } = this.draft.store.getSnapshot().values ?? {}
    return this.describe(this.state, 'send', amount * 100, note)
  }

  commitOptions(name) {
    const { state, guards, witness } = this
    const isDraft = name === 'send'
    const verify = () => new Promise((pass, fail) => this.prompts.push({ pass, fail }))
    const confirm = ({ amount, note }) => ({
      title: this.describe(state, name, amount, note),
      verify: guards.verify ? verify : undefined,
    })
    return {
      name,
      description: 'Refunds.',
      authorize: guards.authorize ? async () => true : undefined,
      confirm: guards.asyncConfirm ? async (input) => confirm(input) : confirm,
      execute: ({ amount, note }, context) => {
        const action = this.describe(state, name, amount, note)
        const onScreen = isDraft ? this.describeDraft() : this.describe(this.state, name, amount)
        const key = context.idempotencyKey
        witness.onExecute({ action, onScreen, isDraft }, context, guards.verify)
        return new Promise((resolve, reject) => {
          this.runs.push((succeeds) => {
            witness.runningKeys.delete(key)
            if (!succeeds) return reject(new Error('The server is down.'))
            if (note && note === witness.edit?.note) witness.edit.sent = true
            resolve({ action, key })
          })
        })
      },
    }
  }

  mount() {
    this.draft = createDraft({ scope: this.scope })
    this.tool = createTool({ scope: this.scope })
    const { store } = this.draft
    this.stopWatching?.()
    this.stopWatching = store.subscribe(() =>
      this.witness.onDraftChange(store.getSnapshot().values),
    )
    this.render()
    this.show(true)
  }

  show(shown) {
    this.shown = shown
    for (const each of [this.draft, this.tool]) each[shown ? 'mount' : 'unmount']()
  }

  callTool(name, input, facts) {
    const controller = new AbortController()
    const result = handles.get(name)?.execute(input, { signal: controller.signal })
    if (result) this.witness.onCall({ controller, input, ...facts }, result)
    return result
  }

  /** The person left the draft on purpose, so its edit may go. */
  leave() {
    this.witness.breaks++
    this.witness.edit = undefined
  }

  async close() {
    await passTime(600_000)
    this.witness.onEnd()
    this.show(false)
    await passTime(0)
    handles.clear()
    vi.clearAllTimers()
  }

  render(patch) {
    const { account, signedIn } = (this.state = { ...this.state, ...patch })
    this.scope.update({ enabled: signedIn, resetKey: account, route: '/orders/:id' })
    this.tool.update({ ...this.commitOptions('refund'), effect: 'commit', inputSchema: Refund })
    this.draft.update({
      schema: Refund,
      prepare: { name: 'prepare', description: 'Prepares.' },
      commit: this.commitOptions('send'),
    })
  }

  prepare(choice) {
    const { edit } = this.witness
    void this.callTool('prepare', { amount: 1 + (choice % 2) }, { knew: edit?.told && edit })?.then(
      ({ draftId }) => draftId && this.draftIds.push(draftId),
    )
  }

  edit(choice) {
    if (!this.shown) return
    const note = `edit ${++this.witness.edits}`
    this.witness.edit = { note }
    this.draft.edit(choice ? { note, amount: choice } : { note })
  }

  discard() {
    this.witness.edit = undefined
    this.draft.discard()
  }

  commit(choice) {
    this.callTool('send', { draftId: this.draftIds.at(choice ? -1 : -2) ?? 'none' })
  }

  commitPlain(choice) {
    this.callTool('refund', { amount: 1 + (choice % 2) })
  }

  /** All the steps up to a running commit, which chance alone would seldom take twice in a row. */
  async startCommit(choice) {
    const calls = choice % 2 ? ['prepare', 'commit'] : ['commitPlain']
    for (const operation of [...calls, 'approve', 'passkey']) {
      this[operation](1)
      await runTasks()
    }
  }

  pressSend() {
    if (!this.shown || !this.draft.store.getSnapshot().values) return
    const consent = this.witness.consent(this.describeDraft())
    this.witness.onCall({ byPerson: true, consent }, this.draft.commit())
  }

  approve() {
    this.dialogs.pop()?.answer(true)
  }

  decline() {
    this.dialogs.pop()?.answer(false)
  }

  passkey(choice) {
    const prompt = this.prompts.pop()
    if (choice) prompt?.pass('passkey')
    else prompt?.fail(new Error('Dismissed.'))
  }

  cancel(choice) {
    const pending = this.witness.calls.filter(({ answer, controller }) => controller && !answer)
    const call = pending[choice % pending.length]
    if (!call) return
    call.startedAtCancel ??= new Set(this.witness.started)
    call.controller.abort()
  }

  succeed() {
    this.runs.shift()?.(true)
  }

  fail() {
    this.runs.shift()?.(false)
  }

  /** What is on screen changes, and the URL does not. */
  swap() {
    this.render({ card: 1 - this.state.card })
  }

  navigate(choice) {
    if (choice % 2) return goTo(`/orders/${this.state.order}?tab=${++this.witness.breaks}`)
    this.leave()
    this.render({ order: 1 - this.state.order })
    goTo(`/orders/${this.state.order}`)
  }

  unmount(choice) {
    if (!this.shown) return this.show(true)
    this.show(false)
    // Otherwise it is only hidden, which keeps the draft.
    if (choice === 0) return void this.witness.breaks++
    this.leave()
    this.mount()
  }

  signOut(choice) {
    this.leave()
    this.render(choice ? { account: -this.state.account } : { signedIn: !this.state.signedIn })
  }

  timeOut(choice) {
    return passTime([1000, 20_000, 31_000, 46_000][choice])
  }
}
