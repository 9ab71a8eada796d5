import { createRegistry } from '@toolmount/core'
import { createDraft, createProvider, createScope, createTool } from '@toolmount/core/binding'
import { Customer, FIELDS, flatten, forms, nest } from './forms.js'

/** A page that edits one of two customers, driven as a binding drives the core. */
export class Editor {
  id = 0
  isLoading = false
  dialogs = []
  /** The scope and the tool of an open modal. */
  modal

  constructor(setup, server, rules) {
    Object.assign(this, { setup, server, rules })
    this.isVue = setup.library === 'reactiveObject'
    this.registry = createRegistry({
      confirm: (request, { signal }) => this.showDialog(request, signal),
      storage: false,
    })
    this.provider = createProvider(undefined, { registry: this.registry })
    this.provider.mount()
    this.opener = this.mountTool(this.provider.scope, {
      name: 'open',
      navigates: true,
      execute: ({ how }) => {
        rules.onAgentLeaves()
        this.openOther(how)
      },
    })
    this.mount()
  }

  get values() {
    return flatten(this.form.read())
  }

  mountTool(scope, options) {
    const tool = createTool({ scope })
    tool.update({ description: 'Opens or closes.', effect: 'draft', ...options })
    tool.mount()
    return tool
  }

  mount() {
    const form = (this.form = forms[this.setup.library](this.server.fetch(this.id)))
    form.id = this.id
    this.model = {
      ...form.model,
      set: (patch) => {
        const before = structuredClone(nest(this.values))
        const done = form.model.set(patch)
        this.rules.onPatch(flatten(before), form.read())
        return done
      },
    }
    const readResetKey = this.isVue ? () => form.id : undefined
    this.draft = createDraft({ scope: this.provider.scope, readResetKey })
    this.isLoading = false
    this.render()
    this.draft.mount()
  }

  unmount() {
    if (this.modal) this.toggleModal()
    for (const each of [this.draft, this.opener, this.provider]) each.unmount()
  }

  render() {
    const { form, id } = this
    this.draft.update({
      schema: Customer,
      model: this.model,
      fields: FIELDS,
      resetKey: id,
      enabled: !this.isLoading,
      prepare: { name: 'edit', description: 'Edits.' },
      commit: {
        name: 'save',
        description: 'Saves.',
        confirm: (values) => ({ title: 'Save', details: flatten(values) }),
        // Vue's callbacks read live state, and React's that of their render.
        execute: (values, { idempotencyKey }) =>
          this.save(form, this.isVue ? form.id : id, flatten(values), idempotencyKey),
      },
    })
  }

  async save(form, id, values, key) {
    const request = this.server.save(id, values, key)
    this.rules.onRequest(request)
    const saved = await request.reply
    const { afterSave } = this.setup
    if (afterSave !== 'nothing' && form === this.form && id === this.id && !this.isLoading) {
      this.load(saved, afterSave === 'keepEdits')
    }
    return nest(saved)
  }

  load(record, keepsEdits) {
    const wasLoading = this.isLoading
    this.isLoading = false
    this.form.load(record, keepsEdits)
    this.rules.onLoad(record)
    if (wasLoading || !this.isVue) this.render()
  }

  /** The other customer gets a new form, or this one: at once, with its edits kept, or later. */
  openOther(how) {
    this.rules.onLeave()
    this.id = 1 - this.id
    if (how === 0) return this.reopen()
    this.form.id = this.id
    this.isLoading = how === 3
    this.render()
    if (!this.isLoading) this.load(this.server.fetch(this.id), how === 2)
  }

  reopen() {
    this.draft.unmount()
    this.mount()
    this.rules.onNewForm()
    this.rules.onLoad(this.values)
  }

  toggleModal() {
    if (this.modal) {
      this.modal.tool.unmount()
      this.modal.scope.unmount()
      this.modal = undefined
      return
    }
    const scope = createScope(this.provider.scope, { modal: true })
    this.modal = { scope, tool: this.mountTool(scope, { name: 'close', execute() {} }) }
    scope.mount()
  }

  showDialog(request, signal) {
    return new Promise((resolve) => {
      const close = () => (this.dialogs = this.dialogs.filter((each) => each !== answer))
      const answer = (isApproved) => {
        close()
        if (isApproved) this.rules.onApproval()
        resolve(isApproved)
      }
      signal.addEventListener('abort', close)
      this.dialogs.push(answer)
    })
  }
}
