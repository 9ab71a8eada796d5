import { createRegistry } from '@toolmount/core'
import {
  createDraft,
  createProvider,
  createScope,
  createTool,
  createToolForm,
} from '@toolmount/core/binding'
import * as z from 'zod'
import { createStorage, goTo } from './page.js'

const Refund = z.object({
  amount: z.number().transform((euros) => euros * 100),
  note: z.string().optional(),
})

const FIELDS = `
  <input name="amount" type="number" value="1" aria-label="Amount">
  <input name="note" value="a" aria-label="Note">
  <input name="csrf" type="hidden" value="0">`

/** The record before the bar, and what is done to it after. The form's dialog shows no card. */
const describe = ({ account, order, ticket, card }, tool, { amount, note }) =>
  `${[tool, account, order, ticket]}|${[tool === 'credit' ? '' : card, amount, note]}`

/** It names no record, so that two records have equal text. The form's also omits the note. */
const titleOf = (action) =>
  action.startsWith('credit') ? action.split('|')[1].split(',')[1] : action.split('|')[1]

/**
 * An order page, driven as a binding drives the core. It has a plain commit (`refund`), a draft
 * (`prepare` and `send`) and, if the setup says so, a form (`credit`). The route names the order,
 * and `resetKey` one of its tickets.
 */
export class Shop {
  /** What is on screen. `nextOrder` is set while the router is between two pages. */
  state = { account: 1, signedIn: true, order: 0, ticket: 0, card: 0, nextOrder: undefined }
  /** The pending dialogs, passkey prompts and requests to the server. */
  dialogs = []
  prompts = []
  requests = []
  /** Those that a reload has cut off. */
  lostRequests = []

  /** `onOpen` is the handler of `open`, with which the agent goes to another record. */
  constructor(setup, witness, onOpen) {
    this.onOpen = onOpen
    this.setup = setup
    this.witness = witness
    this.storage = setup.storage ? createStorage() : false
    goTo({ pathname: '/orders/0', search: '', hash: '' })
    this.load()
  }

  load() {
    this.registry = createRegistry({
      confirm: (request, { signal }) => this.showDialog(request, signal),
      storage: this.storage,
      recordValues: true,
      onEvent: (event) => {
        if (event.type === 'call') this.witness.onJournal(event)
        if (event.action === 'prepared') this.witness.onPrepared()
        if (/prepared|edited/.test(event.action)) this.witness.draftId = event.draftId
      },
    })
    this.provider = createProvider(undefined, { registry: this.registry })
    this.provider.mount()
    this.scope = createScope(this.provider.scope, {})
    this.mount()
    this.opener = createTool({ scope: this.provider.scope })
    this.opener.update({ name: 'open', description: 'Opens.', execute: this.onOpen })
    this.opener.mount()
  }

  unload() {
    this.opener.unmount()
    this.show(false)
    this.provider.unmount()
    this.element?.remove()
    this.lostRequests.push(...this.requests.splice(0))
  }

  mount() {
    const owner = { scope: this.scope }
    this.draft = createDraft(owner)
    this.tool = createTool(owner)
    if (this.setup.form) this.mountForm(owner)
    const { store } = this.draft
    this.stopWatching?.()
    this.stopWatching = store.subscribe(() =>
      this.witness.onDraftChange(store.getSnapshot().values),
    )
    this.render()
    this.show(true)
  }

  mountForm(owner) {
    const form = (this.form = createToolForm(owner))
    const { props } = form.toHandle(this.formOptions(), form.store.getSnapshot())
    this.element?.remove()
    const element = (this.element = document.createElement('form'))
    element.innerHTML = FIELDS
    this.fields = Object.fromEntries([...element.children].map((each) => [each.name, each]))
    element.dataset.toolForm = props['data-tool-form']
    element.addEventListener('submit', props.onSubmitCapture, true)
    // As a filter does, the field keeps its value in the URL.
    this.fields.amount.addEventListener('input', ({ target }) => {
      if (!this.setup.fillChangesUrl || !element.isConnected) return
      const search = `?amount=${target.value}`
      if (search === location.search) return
      this.witness.onChange('fill')
      goTo({ search })
    })
    document.body.append(element)
  }

  show(shown) {
    this.shown = shown
    for (const each of [this.draft, this.tool, this.form]) each?.[shown ? 'mount' : 'unmount']()
    this.tellRecord()
  }

  render(patch) {
    this.state = { ...this.state, ...patch }
    const { account, signedIn, nextOrder, ticket: resetKey } = this.state
    this.provider.update({
      registry: this.registry,
      location: `/orders/${this.routedOrder}`,
      pending: nextOrder !== undefined,
    })
    this.scope.update({ enabled: signedIn, resetKey: account, route: '/orders/:id' })
    this.tool.update({
      ...this.commitOptions('refund'),
      effect: 'commit',
      inputSchema: Refund,
      resetKey,
    })
    this.draft.update({
      schema: Refund,
      resetKey,
      prepare: { name: 'prepare', description: 'Prepares.' },
      commit: this.commitOptions('send'),
    })
    this.form?.update(this.formOptions())
    this.tellRecord()
  }

  get routedOrder() {
    const { order, nextOrder } = this.state
    return this.setup.router === 'locationFirst' ? (nextOrder ?? order) : order
  }

  tellRecord() {
    const { account, signedIn, ticket } = this.state
    const isLive = this.shown && signedIn
    this.witness.sight.onRecord(isLive ? `${[account, this.routedOrder, ticket]}` : undefined)
  }

  /** The action that `tool` stands for on screen at present. `euros` is what an agent sent. */
  actionOf(tool, euros) {
    if (tool === 'refund') return describe(this.state, tool, { amount: euros * 100 })
    if (tool === 'send') return this.sendOf(this.draft.store.getSnapshot().values)
    const { amount, note } = this.fields
    return describe(this.state, tool, { amount: euros ?? amount.value, note: note.value })
  }

  sendOf({ amount, note } = {}, card = this.state.card) {
    return describe({ ...this.state, card }, 'send', { amount: amount * 100, note })
  }

  showDialog(request, signal) {
    const { witness } = this
    const call = witness.calls.find(({ pendingId }) => pendingId === request.callId) ?? this.asking
    witness.check(!this.dialogs.some(({ open }) => open), 'two dialogs were open')
    witness.check(request.title === titleOf(call.intend()), 'asked about other values')
    witness.onDialog(call, request)
    const consent = witness.consent(call.intend())
    return new Promise((resolve) => {
      // It stays answerable once withdrawn, as a careless confirmer would.
      const dialog = {
        open: true,
        answer(approved) {
          if (approved && dialog.open) Object.assign(call, { consent, approvedAt: Date.now() })
          dialog.open = false
          resolve(approved)
        },
      }
      signal.addEventListener('abort', () => (dialog.open = false))
      this.dialogs.push(dialog)
    })
  }

  formOptions() {
    const { execute: onSubmit, ...options } = this.commitOptions('credit')
    return { ...options, onSubmit, autoSubmit: true, resetKey: this.state.ticket }
  }

  commitOptions(name) {
    const { state, setup, witness } = this
    const verify = () => new Promise((pass, fail) => this.prompts.push({ pass, fail }))
    const confirm = (input) => ({
      title: titleOf(describe(state, name, input)),
      verify: setup.verify ? verify : undefined,
    })
    return {
      name,
      description: 'Refunds.',
      authorize: setup.authorize ? async () => true : undefined,
      confirm: setup.asyncConfirm ? async (input) => confirm(input) : confirm,
      // It ignores its signal, so it hangs for as long as the server does not answer.
      execute: (input, context) => {
        const action = describe({ ...state, order: context.params.id }, name, input)
        const onScreen = this.actionOf(name, name === 'refund' ? input.amount / 100 : undefined)
        const run = witness.onExecute({ action, onScreen, note: input.note }, context)
        return new Promise((resolve, reject) => this.requests.push({ run, resolve, reject }))
      },
    }
  }
}
