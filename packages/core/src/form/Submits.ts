import { until } from '../render/until.js'
import { randomId } from '../shared/randomId.js'
import { ToolError } from '../ToolError.js'
import type { ExecuteContext } from '../types.js'
import { defaultButton, memberOf } from './read/controls.js'
import { fingerprint, submittedValues } from './read/values.js'
import type { AnyFormOptions, FormValues } from './types.js'

type OnSubmit = NonNullable<AnyFormOptions['onSubmit']>

export const SUBMIT_REQUESTED = { status: 'submit_requested' }

export const alreadySubmitting = (): ToolError =>
  new ToolError('busy', 'The form is being submitted: try again when that has ended.')

/** Runs `onSubmit` for the person and for agents. */
export class Submits {
  /** Counts the submit events. */
  count = 0
  /** The runs of `onSubmit` that have not settled. */
  private readonly running = new Set<{ text: string; byCall: boolean }>()
  /** Set while an agent's call dispatches its submit event. */
  private claim?: (event: SubmitEvent) => void
  /** The last submit from an event, until it succeeds. */
  private attempt?: { text: string; key: string }

  isBusy(ignoreCalls = false): boolean {
    return [...this.running].some(({ byCall }) => !(byCall && ignoreCalls))
  }

  /** Every submit event comes here first. Returns whether an agent's call has taken it. */
  receive(event: SubmitEvent): boolean {
    this.count++
    this.claim?.(event)
    return !!this.claim
  }

  /** Submits as the button would, so that the form's own listeners run too. */
  forCall(
    form: HTMLFormElement,
    values: FormValues,
    context: ExecuteContext,
    onSubmit?: OnSubmit,
  ): unknown {
    let result: unknown
    this.claim = (event) => {
      if (onSubmit) event.preventDefault()
      result = onSubmit
        ? this.track(values, true, () => onSubmit(values, { ...context, agentInvoked: true }))
        : { ...SUBMIT_REQUESTED }
    }
    memberOf(form, 'requestSubmit').call(form, defaultButton(form))
    this.claim = undefined
    if (!result) throw new ToolError('failed', 'The page stopped the submit.')
    return result
  }

  /** A submit that no call of ours stands behind: the person's, or a declarative call's. */
  forEvent(
    event: SubmitEvent & { agentInvoked?: boolean },
    onSubmit: OnSubmit,
    { params, signal }: Pick<ExecuteContext, 'params' | 'signal'>,
  ): Promise<unknown> | undefined {
    event.preventDefault()
    const values = submittedValues(event.target as HTMLFormElement, event.submitter)
    const text = fingerprint(values)
    // The person pressed the button while an agent's call was saving the same values.
    if ([...this.running].some((run) => run.byCall && run.text === text)) return
    if (this.attempt?.text !== text) this.attempt = { text, key: randomId() }
    const { attempt } = this
    return this.track(values, false, async () => {
      const result = await onSubmit(values, {
        agentInvoked: !!event.agentInvoked,
        signal,
        params: { ...params },
        callId: randomId(),
        idempotencyKey: attempt.key,
        proof: undefined,
        progress: () => {},
        until: (read) => until(read, signal),
      })
      if (this.attempt === attempt) this.attempt = undefined
      return result
    })
  }

  private async track(values: FormValues, byCall: boolean, save: () => unknown): Promise<unknown> {
    const run = { text: fingerprint(values), byCall }
    this.running.add(run)
    try {
      return await save()
    } finally {
      this.running.delete(run)
    }
  }
}
