import type { Call } from '../../call/Call.js'
import type { CallInput } from '../../call/CallInput.js'
import { isOn } from '../../definition/scope.js'
import type { AnyTool, ExecuteContext } from '../../definition/tool.js'
import { isDisplayed } from '../../page/display.js'
import { watchPage } from '../../page/PageWatch.js'
import { writes } from '../../page/writes.js'
import { runtime } from '../../runtime/runtime.js'
import type { JsonSchema } from '../../schema/types.js'
import { ToolError } from '../../shared/ToolError.js'
import { warnOnce } from '../../shared/warnOnce.js'
import type { FeatureTool } from '../../tool/declareTool.js'
import { memberOf, submittedValues } from '../fields.js'
import type { FormPage } from '../FormPage.js'
import type { AnyFormOptions } from '../types.js'
import { watchForRefusal } from './edits.js'
import { fillForCall } from './fillForCall.js'
import type { FormReview } from './FormReview.js'
import { formSchema } from './formSchema.js'
import {
  alreadySubmitting,
  AWAITING_PERSON,
  hasRivalButtons,
  SUBMIT_REQUESTED,
  submitButton,
} from './submitButton.js'
import { warnOfWidgets } from './warnOfWidgets.js'

const stopped = (): ToolError => new ToolError('failed', 'The page stopped the submit.')

/** The default mode: an ordinary tool that stands behind the form. */
export class FormTool {
  readonly #page: FormPage
  readonly #declaration: FeatureTool
  readonly #review: FormReview
  #options!: AnyFormOptions
  #shown = false
  /** As the tool is listed. It holds still during a call, since it decides whether to confirm. */
  #leavesChoice = false
  #schema: JsonSchema = {}
  #call?: Call
  /** Set while a call dispatches its submit event. */
  #claim?: (event: SubmitEvent) => void
  /** An agent has filled the form, and the person has yet to act on it. */
  #awaiting?: { form?: HTMLFormElement; generation: number }

  constructor(page: FormPage, declaration: FeatureTool, review: FormReview) {
    this.#page = page
    this.#review = review
    this.#declaration = declaration
  }

  update(options: AnyFormOptions): void {
    const { declarative, autoSubmit } = (this.#options = options)
    const page = this.#page
    const confirm = autoSubmit && !this.#leavesChoice ? options.confirm : undefined
    this.#declaration.update({
      ...(options as Partial<AnyTool> & AnyFormOptions),
      enabled: isOn(options) && !declarative && this.#shown,
      effect: confirm ? 'commit' : 'draft',
      confirm,
      inputSchema: () => this.#readSchema(),
      execute: (_, context) => {
        const form = page.element!
        if (autoSubmit && this.#canSubmit(form)) return this.#submit(form, context, options)
        this.#awaiting = { form, generation: this.#declaration.generation }
        return { ...AWAITING_PERSON }
      },
    })
  }

  /** Lists the tool while the form is on screen. */
  refresh(): void {
    const form = runtime.hosts.size ? this.#page.element : undefined
    const awaiting = this.#awaiting
    if (
      awaiting &&
      (awaiting.form !== form || awaiting.generation !== this.#declaration.generation)
    ) {
      this.handOver()
    }
    if (this.#isSaving) return
    if (!this.#call && !writes.isReacting) this.#review.refresh()
    const shown = !!form && isDisplayed(form)
    const leavesChoice = this.#call
      ? this.#leavesChoice
      : !!this.#options.autoSubmit && shown && hasRivalButtons(form)
    if (process.env.NODE_ENV !== 'production' && leavesChoice) {
      warnOnce(
        `The form "${this.#options.name}" has several submit buttons, so the person submits it. Mark the agent's with data-tool-submit.`,
      )
    }
    if (shown === this.#shown && leavesChoice === this.#leavesChoice) return
    this.#shown = shown
    this.#leavesChoice = leavesChoice
    this.update(this.#options)
  }

  async readInput(call: Call): Promise<CallInput> {
    const form = this.#page.element
    // A style can hide the form with no sign that the list could have followed.
    if (form && !this.#isSaving && !isDisplayed(form)) {
      runtime.reconciler.refreshSoon(this.#declaration.source)
      throw new ToolError('unavailable', 'The form is no longer on screen: list the tools again.')
    }
    if (this.#page.isRestoring) {
      throw new ToolError('busy', 'The form is being put back as it was: try again shortly.')
    }
    // A call to the record that was left holds up nothing. An earlier call's save may be joined.
    if (this.#call?.isCurrent || this.#page.submits.isPersonBusy) throw alreadySubmitting()
    this.#call = call
    // What was held back during the save is published before the result.
    call.onFinish(() => runtime.reconciler.refreshSoon(this.#declaration.source))
    call.onAnswer(() => {
      if (this.#call !== call) return
      this.#call = undefined
      this.#page.set({ active: !!this.#awaiting })
      runtime.reconciler.refreshLater(this.#declaration.source)
    })
    const willSubmit = (): boolean => !!this.#options.autoSubmit && this.#canSubmit(form!)
    return fillForCall(call, this.#page, this.#review, willSubmit)
  }

  /** A form that submits itself on each change must not send half a fill, or an unapproved one. */
  get holdsSubmits(): boolean {
    return !!this.#options.autoSubmit && this.#isBeingWritten
  }

  /** The form was submitted or reset, so it no longer waits for the person. */
  handOver(): void {
    this.#awaiting = undefined
    if (!this.#call) this.#page.set({ active: false })
  }

  /** Returns whether the event is a call's own, which has then been dealt with. */
  receive(event: SubmitEvent): boolean {
    this.#claim?.(event)
    return !!this.#claim
  }

  #canSubmit(form: HTMLFormElement): boolean {
    return !this.#leavesChoice && !hasRivalButtons(form)
  }

  /** Submits as the button would, so that the form's own listeners run too. */
  #submit(form: HTMLFormElement, context: ExecuteContext, options: AnyFormOptions): unknown {
    const { onSubmit } = options
    const button = submitButton(form)
    // Read again for the tokens, which alone may have changed since the approval.
    const values = submittedValues(form, button)
    const save = (): unknown => onSubmit!(values, { ...context, agentInvoked: true })
    const afterApp = onSubmit ? undefined : this.#awaitVerdict(form)
    let result: unknown
    this.#claim = (event) => {
      if (onSubmit) event.preventDefault()
      result = onSubmit ? this.#page.submits.track(true, options, save) : SUBMIT_REQUESTED
    }
    memberOf(form, 'requestSubmit').call(form, button)
    this.#claim = undefined
    if (afterApp) return afterApp(!!result)
    if (!result) throw stopped()
    return result
  }

  /** Call it before a submit that the app's own handler takes, and its result after. */
  #awaitVerdict(form: HTMLFormElement): (wasHeard: boolean) => Promise<object> {
    const { answerBy } = this.#call!.deadlines
    const waitForPage = watchPage(this.#declaration.owner.watchRender)
    const assertAccepted = watchForRefusal(form)
    return async (wasHeard) => {
      await waitForPage(answerBy)
      if (!wasHeard) throw stopped()
      assertAccepted()
      return { ...SUBMIT_REQUESTED }
    }
  }

  /** A form that disables or hides itself while it saves must not take the tool from its call. */
  get #isSaving(): boolean {
    return this.#call?.phase === 'running' && this.#call.isCurrent
  }

  get #isBeingWritten(): boolean {
    return (!!this.#call || this.#page.isRestoring) && !this.#isSaving && writes.isReacting
  }

  #readSchema(): JsonSchema {
    const form = this.#page.element
    if (!form || this.#isSaving) return this.#schema
    // Reading a large form again and again would take longer than filling it.
    if (this.#isBeingWritten) {
      runtime.reconciler.refreshLater(this.#declaration.source)
      return this.#schema
    }
    if (process.env.NODE_ENV !== 'production') warnOfWidgets(form, this.#options.name)
    this.#schema = formSchema(form)
    return this.#schema
  }
}
