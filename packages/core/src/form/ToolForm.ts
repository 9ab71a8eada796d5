import { place } from '../declare/place.js'
import { registryOf } from '../declare/scope.js'
import type { Owner } from '../definition/binding.js'
import { isOn } from '../definition/scope.js'
import type { AnyTool } from '../definition/tool.js'
import { findModelContext } from '../host/detectHost.js'
import { runtime } from '../runtime/runtime.js'
import { declareTool, type FeatureTool } from '../tool/declareTool.js'
import type { FormForAgents } from './agent/FormForAgents.js'
import { formHalf } from './formHalf.js'
import { FormPage } from './FormPage.js'
import { isAlwaysOpen, toolAttributes } from './toolAttributes.js'
import type {
  AnyFormOptions,
  FormController,
  FormState,
  ToolFormHandle,
  ToolFormProps,
} from './types.js'
import { warnInDevelopment } from './warnInDevelopment.js'

/** They are heard at the root, since a control with `form="id"` can be anywhere. */
const EVENTS = ['input', 'change', 'click', 'focusin', 'reset']

/** One `useToolForm`. By itself it serves the person; agents need its other half. */
class ToolForm implements FormController {
  readonly #page = new FormPage()
  readonly store = this.#page
  readonly #declaration: FeatureTool
  readonly #needsClick: boolean
  #options!: AnyFormOptions
  #forAgents?: FormForAgents
  #listensAt?: Node

  constructor(owner: Owner, needsClick: boolean) {
    this.#needsClick = needsClick
    this.#declaration = declareTool(owner, {
      agentHalf: formHalf,
      readInput: (call) => this.#forAgents!.readInput(call),
      onReset: () => {
        this.#page.submits.release()
        this.#page.ledger.leaveRecord()
      },
      hasUnsentEdit: () => this.#hasUnsentEdit(),
      onRefresh: () => this.#refresh(),
    })
  }

  toHandle(options: AnyFormOptions, { id, active, changes, open }: FormState): ToolFormHandle {
    const { scope } = this.#declaration.owner
    const props: ToolFormProps = {
      ...toolAttributes(options, registryOf(scope), open ?? isAlwaysOpen(options, scope)),
      'data-tool-form': id,
      'data-tool-active': active ? '' : undefined,
      onSubmitCapture: this.#onSubmit,
    }
    return { props, active, changes, revert: this.#revert }
  }

  update(options: AnyFormOptions): void {
    this.#options = options
    if (this.#forAgents) this.#forAgents.update(options)
    else this.#declaration.update({ ...(options as AnyTool), enabled: false })
  }

  mount(): void {
    this.#declaration.mount()
  }

  unmount(): void {
    this.#declaration.unmount()
  }

  #refresh(): void {
    const page = this.#page
    const { mountedAt, placement } = this.#declaration
    page.ledger.record = placement.resetKeys + placement.routeParams
    if (!mountedAt) page.submits.release()
    if (formHalf.code && !this.#forAgents) {
      this.#forAgents = new formHalf.code.FormForAgents(page, this.#declaration, this.#needsClick)
      this.#forAgents.update(this.#options)
    }
    if (this.#forAgents) this.#forAgents.refresh()
    else if (this.#options.declarative) this.#showName()
    this.#listenAt(mountedAt ? page.root : undefined)
  }

  /** Until the other half has loaded, a browser must not offer the form: nothing could answer. */
  #showName(): void {
    const { closedBy, barsAgents, registry } = this.#declaration.placement
    const hasHost = !!findModelContext()
    this.#page.set({ open: !closedBy && !barsAgents && !hasHost })
    if (process.env.NODE_ENV !== 'production' && !hasHost)
      warnInDevelopment(this.#options, registry)
  }

  #listenAt(root: Node | undefined): void {
    if (root === this.#listensAt) return
    for (const type of EVENTS) {
      this.#listensAt?.removeEventListener(type, this.#onEvent, true)
      root?.addEventListener(type, this.#onEvent, true)
    }
    this.#listensAt = root
  }

  #hasUnsentEdit(): boolean {
    const { blocksNavigation = true } = this.#options
    if (!isOn(this.#options) || !blocksNavigation) return false
    // Without the code that takes a closer look, any edit counts.
    return this.#forAgents?.hasUnsentEdit() ?? this.#page.ledger.unsent(0).length > 0
  }

  readonly #revert = (field?: string): void => {
    runtime.reconciler.flush()
    // As a button's handler it is given the event.
    this.#forAgents?.review.revert(typeof field === 'string' ? field : undefined)
  }

  readonly #onEvent = (event: Event): void => {
    if (this.#forAgents?.takeEvent(event)) return
    const { target, type } = event
    const page = this.#page
    if (type === 'reset' && target === page.element) page.ledger.clear()
    else if (/input|change/.test(type) && page.holds(target)) page.noteEdit(target, type)
  }

  readonly #onSubmit: ToolFormProps['onSubmitCapture'] = (given) => {
    // React also passes on the submit of another form that this one renders in a portal.
    if (given.target !== given.currentTarget) return
    const event = ((given as { nativeEvent?: Event }).nativeEvent ?? given) as SubmitEvent
    if (this.#forAgents?.takeSubmit(event)) return
    const options = this.#options
    const { ledger, submits } = this.#page
    // The route's parameters must be those of the latest render.
    runtime.reconciler.flush()
    if (!options.onSubmit) return

    const markSaved = ledger.send()
    // Vue can submit during its first render, before the form has been placed.
    const placement = this.#declaration.placement ?? place({}, this.#declaration.owner.scope)
    // The person's save is never aborted, even if they move on.
    const { signal } = new AbortController()
    submits.forEvent(event, options, placement, signal).then(markSaved, console.error)
  }
}

/** `needsClick`: the framework learns of a ticked box only from `click`, as React does. */
export const createToolForm = (owner: Owner, { needsClick = false } = {}): FormController =>
  new ToolForm(owner, needsClick)
