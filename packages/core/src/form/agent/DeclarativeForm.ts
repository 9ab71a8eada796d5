import { invalidInput, toFailure } from '../../call/failure.js'
import { readResult } from '../../call/outcome.js'
import { fitFailure, fitResult } from '../../call/output.js'
import type { RegistryOptions } from '../../definition/registry.js'
import type { ToolActivation } from '../../host/followActivations.js'
import { reportFault } from '../../runtime/record.js'
import { runtime } from '../../runtime/runtime.js'
import type { DeclaredTool } from '../../runtime/types.js'
import type { Issue } from '../../shared/types.js'
import { isCheckable, memberOf, readFields, type Control } from '../fields.js'
import type { FormPage } from '../FormPage.js'
import { toolAttributes } from '../toolAttributes.js'
import type { AnyFormOptions } from '../types.js'
import { checkLength } from './checkValue.js'
import { faultOf } from './faultOf.js'
import { isEditable } from './offered.js'
import { AWAITING_PERSON, SUBMIT_REQUESTED, submitButton } from './submitButton.js'

/**
 * The browser ticks a box with `input` and `change`, and React listens for `click`. A plain event
 * of that name reaches React and, unlike a mouse event, does not toggle the box again.
 */
export function createClickRelay(): (event: Event, control: Control) => void {
  let clicked: Control | undefined
  return (event, control) => {
    if (!isCheckable(control)) return
    if (event instanceof MouseEvent) {
      clicked = control
      // A click that changes nothing is followed by no `input`.
      setTimeout(() => (clicked = undefined))
    } else if (event.type === 'input') {
      if (clicked !== control) control.dispatchEvent(new Event('click', { bubbles: true }))
      clicked = undefined
    }
  }
}

/** What the browser lets an agent submit: a wrong length, or anything at all under `novalidate`. */
function issuesOf(form: HTMLFormElement): Issue[] {
  return [...readFields(form, isEditable)].flatMap(([path, { kind, controls }]) => {
    const control = controls[0] as HTMLInputElement
    const message =
      control.validationMessage || (kind === 'text' && checkLength(control, control.value))
    return message ? { path, message } : []
  })
}

export interface AgentSubmitEvent extends SubmitEvent {
  agentInvoked?: boolean
  respondWith(result: Promise<unknown>): void
}

/** The handler's result for the agent. A rejection would lose its message, so there is none. */
const toAnswer = (run: Promise<unknown>, options: RegistryOptions): Promise<unknown> =>
  run
    .then((returned) => readResult(returned, true))
    .then((value = { ok: true }) => fitResult(value))
    .catch((thrown) => fitFailure(toFailure(thrown, options, { hasSent: true })))

/** Answers as soon as the form's own handling has prevented the navigation, wherever it listens. */
function respondAfterApp(event: AgentSubmitEvent): void {
  const { addEventListener, removeEventListener } = EventTarget.prototype
  const path = event.composedPath()
  const stop = (): void => path.forEach((each) => removeEventListener.call(each, 'submit', look))
  function look(seen: Event): void {
    if (seen !== event || !event.defaultPrevented) return
    stop()
    event.respondWith(Promise.resolve(SUBMIT_REQUESTED))
  }
  path.forEach((each) => addEventListener.call(each, 'submit', look))
  setTimeout(stop)
}

const ACTIVE = ':tool-form-active'

/** The declarative mode: the browser owns the call, and this follows it and answers. */
export class DeclarativeForm {
  readonly #page: FormPage
  /** Never live in this mode. It says where the form stands. */
  readonly #declaration: DeclaredTool
  #fault?: string
  #invoked = false
  /** Set while `onSubmit` runs for an agent. */
  #saving?: AbortController

  constructor(page: FormPage, declaration: DeclaredTool) {
    this.#page = page
    this.#declaration = declaration
  }

  refresh(options: AnyFormOptions): void {
    const { mountedAt, placement, obscured } = this.#declaration
    const fault = faultOf(options, placement.registry)
    if (fault && fault !== this.#fault) reportFault(placement.registry, options.name, fault)
    this.#fault = fault

    const wasOpen = this.#page.getSnapshot().open
    // Taking the name away would end the browser's call.
    const isOffered = !fault && !placement.closedBy && !placement.barsAgents
    const open = isOffered && (!obscured || this.#isActive)
    if (mountedAt) this.#page.set({ open })
    // A hidden <Activity> keeps its elements and renders nothing, so the name is set by hand.
    const { toolname } = toolAttributes(options, placement.registry, !!mountedAt && open)
    if (!mountedAt || (wasOpen && toolname)) this.#setName(toolname)
    this.#showActivity()
  }

  onActivation({ type }: ToolActivation): void {
    this.#invoked = type === 'activated'
    if (!this.#invoked) this.#saving?.abort()
    this.#showActivity()
  }

  /** The form was submitted or reset, so it no longer waits for the person. */
  handOver(): void {
    this.#invoked = false
    this.#showActivity()
  }

  answer(event: AgentSubmitEvent, options: AnyFormOptions): void {
    const { onSubmit, autoSubmit } = options
    const { placement } = this.#declaration
    const { registry } = placement
    const form = event.target as HTMLFormElement
    const stop = (result: Promise<unknown>): void => {
      event.preventDefault()
      event.stopImmediatePropagation()
      event.respondWith(toAnswer(result, registry.options))
    }
    // Without `autoSubmit` the submit is the person's, and the app's own validation speaks to them.
    const issues = autoSubmit ? issuesOf(form) : []
    if (issues.length) return stop(Promise.reject(invalidInput(issues)))
    // The browser presses the first button, whichever that is.
    if (autoSubmit && event.submitter && event.submitter !== submitButton(form)) {
      return stop(Promise.resolve(AWAITING_PERSON))
    }
    if (!onSubmit) return respondAfterApp(event)
    const saving = (this.#saving = new AbortController())
    const run = this.#page.submits.forEvent(event, options, placement, saving.signal)
    const answer = toAnswer(run, registry.options)
    event.respondWith(answer)
    this.#showActivity()
    void answer.then(() => {
      if (this.#saving === saving) this.#saving = undefined
      this.handOver()
    })
  }

  /** The browser ends a call without any event when the form changes or is invalid. */
  #showActivity(): void {
    const form = this.#invoked ? this.#page.element : undefined
    this.#invoked =
      !!form &&
      (!CSS.supports(`selector(${ACTIVE})`) || memberOf(form, 'matches').call(form, ACTIVE))
    this.#page.set({ active: this.#isActive })
    const { obscured, source } = this.#declaration
    if (obscured && !this.#isActive && this.#page.getSnapshot().open) {
      runtime.reconciler.refreshSoon(source)
    }
  }

  get #isActive(): boolean {
    return this.#invoked || !!this.#saving
  }

  #setName(name: string | undefined): void {
    const form = this.#page.element
    if (!form) return
    if (!name) memberOf(form, 'removeAttribute').call(form, 'toolname')
    else if (!memberOf(form, 'hasAttribute').call(form, 'toolname')) {
      memberOf(form, 'setAttribute').call(form, 'toolname', name)
    }
  }
}
