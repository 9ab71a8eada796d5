import type { Call } from '../call/Call.js'
import type { ParsedInput } from '../call/parseInput.js'
import type { Declaration, DeclarationHooks, Mountable } from '../declare/Declaration.js'
import { refreshLater, refreshSoon } from '../declare/reconcile.js'
import { hosts } from '../host/hosts.js'
import { reportFault } from '../journal/record.js'
import { defaultRegistry } from '../registry.js'
import type { JsonSchema } from '../schema/types.js'
import { createEmitter } from '../shared/createEmitter.js'
import type { Store } from '../shared/Store.js'
import { differ } from '../shared/values.js'
import { ToolError } from '../ToolError.js'
import type { AnyTool } from '../types.js'
import {
  createClickRelay,
  ignoredGuard,
  isAlwaysOpen,
  respond,
  respondAfterApp,
  type AgentSubmitEvent,
} from './declarative.js'
import { fillForCall, type FormPage } from './fill/fillForCall.js'
import { PersonEdits } from './fill/PersonEdits.js'
import { isWriting } from './fill/writeValue.js'
import { onToolActivation } from './onToolActivation.js'
import { isControl, memberOf } from './read/controls.js'
import { readFields } from './read/fields.js'
import { formSchema } from './read/formSchema.js'
import { isShown } from './read/isOffered.js'
import { Submits } from './Submits.js'
import type { AnyFormOptions, FormValues, ToolFormHandle } from './types.js'

export interface FormState {
  /** Marks the element. A server leaves it out, as its count differs from the browser's. */
  id?: string
  active: boolean
  /** Whether the scopes and routes around a declarative form are open, once that is known. */
  open?: boolean
}

const EVENTS = ['input', 'change', 'click', 'reset']

let forms = 0

export class ToolForm implements Mountable<AnyFormOptions>, FormPage {
  readonly edits = new PersonEdits()
  readonly submits = new Submits()
  private readonly changes = createEmitter()
  private state: FormState = { id: String(++forms), active: false }
  readonly store: Store<FormState> = {
    initial: { active: false },
    subscribe: this.changes.subscribe,
    getSnapshot: () => this.state,
  }
  private readonly declaration: Declaration
  private readonly relayClick?: ReturnType<typeof createClickRelay>
  private options!: AnyFormOptions
  private known?: HTMLFormElement
  private shown = false
  private schema: JsonSchema = {}
  private call?: Call
  private observer?: MutationObserver
  private stopSignals?: () => void
  private life = 0
  private fault?: string

  constructor(declare: (hooks: DeclarationHooks) => Declaration, { needsClick = false } = {}) {
    this.declaration = declare({
      parseInput: (call) => this.receive(call),
      onRefresh: () => this.followPage(),
    })
    if (needsClick) this.relayClick = createClickRelay()
  }

  get element(): HTMLFormElement | undefined {
    return (
      document.querySelector<HTMLFormElement>(`form[data-tool-form="${this.state.id}"]`) ??
      undefined
    )
  }

  toHandle(options: AnyFormOptions, { id, active, open }: FormState): ToolFormHandle {
    const { name, description, autoSubmit, declarative, enabled = true } = options
    const offered =
      declarative &&
      enabled &&
      !ignoredGuard(options) &&
      (open ?? isAlwaysOpen(options, this.declaration.scope))
    return {
      active,
      props: {
        'data-tool-form': id,
        'data-tool-active': active ? '' : undefined,
        ...(offered && {
          toolname: name,
          tooldescription: description,
          ...(autoSubmit && { toolautosubmit: '' as const }),
        }),
        onSubmitCapture: this.onSubmit,
      },
    }
  }

  update(options: AnyFormOptions): void {
    this.options = options
    const { enabled = true, declarative, autoSubmit, onSubmit } = options
    const confirm = autoSubmit ? options.confirm : undefined
    this.declaration.update({
      ...(options as Partial<AnyTool> & AnyFormOptions),
      enabled: enabled && !declarative && this.shown,
      effect: confirm ? 'commit' : 'draft',
      confirm,
      inputSchema: () => this.readSchema(),
      execute: (values: FormValues, context) =>
        autoSubmit
          ? this.submits.forCall(this.element!, values, context, onSubmit)
          : { status: 'awaiting_person' },
    })
  }

  mount(): void {
    if (typeof document === 'undefined' || this.declaration.mountedAt) return
    this.declaration.mount()
    for (const type of EVENTS) document.addEventListener(type, this.onEvent, true)
    this.stopSignals = onToolActivation(({ type, tool }) => {
      if (this.options.declarative && tool === this.options.name)
        this.setActive(type === 'activated')
    })
  }

  unmount(): void {
    if (!this.declaration.mountedAt) return
    this.declaration.unmount()
    for (const type of EVENTS) document.removeEventListener(type, this.onEvent, true)
    this.stopSignals?.()
  }

  setActive(active: boolean): void {
    this.set({ active })
  }

  private set(patch: Partial<FormState>): void {
    const next = { ...this.state, ...patch }
    if (!differ(this.state, next, ['active', 'open'])) return
    this.state = next
    this.changes.emit()
  }

  private get saving(): boolean {
    return this.call?.phase === 'running'
  }

  private readSchema(): JsonSchema {
    const form = this.element
    if (form && !this.saving) this.schema = formSchema([...readFields(form).values()])
    return this.schema
  }

  private async receive(call: Call): Promise<ParsedInput> {
    if (this.call || [...this.submits.running].some((run) => !run.byCall)) {
      throw new ToolError('busy', 'The form is being submitted: try again when that has ended.')
    }
    const { autoSubmit = false } = this.options
    const wasActive = this.state.active
    this.call = call
    call.onAnswer(({ ok }) => {
      this.call = undefined
      if (autoSubmit || !ok) this.setActive(wasActive && this.state.active)
      refreshSoon(this.declaration)
    })
    return fillForCall(call, this, autoSubmit)
  }

  private followPage(): void {
    const { declaration, options } = this
    const { mountedAt, placement, life } = declaration
    if (mountedAt && hosts.size) {
      this.observer ??= new MutationObserver(() =>
        (this.element === this.known ? refreshLater : refreshSoon)(declaration),
      )
      this.observer.observe(document, {
        subtree: true,
        childList: true,
        attributes: true,
        characterData: true,
      })
    } else this.observer?.disconnect()

    const form = this.element
    if (form !== this.known) this.edits.forget()
    if (form !== this.known || life !== this.life) this.setActive(false)
    this.known = form
    this.life = life

    if (options.declarative) {
      const guard = ignoredGuard(options)
      if (guard && guard !== this.fault)
        reportFault(
          placement.registry,
          options.name,
          `a declarative form cannot take \`${guard}\`.`,
        )
      this.fault = guard
      if (mountedAt) this.set({ open: !placement.closedBy })
      void memberOf
    } else if (!this.saving) {
      const shown = !!form && hosts.size > 0 && isShown(form)
      if (shown === this.shown) return
      this.shown = shown
      this.update(options)
    }
  }

  private readonly onEvent = (event: Event): void => {
    const { target, type } = event
    if (type === 'reset') {
      if (target !== this.element) return
      this.edits.forget()
      if (!this.call) this.setActive(false)
    } else if (isControl(target) && target.form && target.form === this.element && !isWriting()) {
      if (this.options.declarative) this.relayClick?.(event, target)
      else if (type !== 'click') this.edits.note(target)
    }
  }

  private readonly onSubmit = (given: Pick<Event, 'target' | 'currentTarget'>): void => {
    if (given.target !== given.currentTarget) return
    const event = ((given as { nativeEvent?: Event }).nativeEvent ?? given) as AgentSubmitEvent
    this.submits.count++
    if (this.submits.claim) return this.submits.claim(event)

    const { onSubmit } = this.options
    const { params = {}, registry = defaultRegistry } = this.declaration.placement ?? {}
    const editsBefore = this.edits.count
    const run =
      onSubmit &&
      this.submits.forEvent(event, onSubmit, { params, signal: new AbortController().signal })
    if (!this.call) this.setActive(false)
    if (!event.agentInvoked)
      run?.then(() => this.edits.forget(undefined, editsBefore), console.error)
    else if (run) void respond(event, run, registry.options).then(() => this.setActive(false))
    else respondAfterApp(event)
  }
}
