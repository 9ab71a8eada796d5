import { until } from '../render/until.js'
import { randomId } from '../shared/randomId.js'
import { ToolError } from '../ToolError.js'
import type { ExecuteContext } from '../types.js'
import { defaultButton, memberOf } from './read/controls.js'
import { fingerprint, submittedValues } from './read/values.js'
import type { AnyFormOptions, FormValues } from './types.js'

type OnSubmit = NonNullable<AnyFormOptions['onSubmit']>

/** `idempotencyKey` is used unless the submit is a retry. */
type Submitter = Pick<ExecuteContext, 'signal' | 'idempotencyKey'> & {
  byCall: boolean
  confirmed?: boolean
}

export const SUBMIT_REQUESTED = { status: 'submit_requested' }

export const alreadySubmitting = (): ToolError =>
  new ToolError('busy', 'The form is being submitted: try again when that has ended.')

/** Runs `onSubmit` for the person and for agents. */
export class Submits {
  /** Counts the submit events. */
  count = 0
  /** The account and route parameters. The same values for another of these are no retry. */
  subject = ''
  /** The runs of `onSubmit` that have not settled. */
  private readonly running = new Set<{ text: string; byCall: boolean }>()
  /** Set while an agent's call dispatches its submit event. */
  private claim?: (event: SubmitEvent) => void
  /** The last submit, until it succeeds. */
  private attempt?: { action: string; key: string; confirmed?: boolean }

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
    { onSubmit, confirm }: AnyFormOptions,
  ): unknown {
    let result: unknown
    this.claim = (event) => {
      if (onSubmit) event.preventDefault()
      result = onSubmit
        ? this.run(values, { ...context, byCall: true, confirmed: !!confirm }, (idempotencyKey) =>
            onSubmit(values, { ...context, idempotencyKey, agentInvoked: true }),
          )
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
    const save = (idempotencyKey: string): unknown =>
      onSubmit(values, {
        agentInvoked: !!event.agentInvoked,
        signal,
        params: { ...params },
        callId: randomId(),
        idempotencyKey,
        proof: undefined,
        progress: () => {},
        until: (read) => until(read, signal),
      })
    return this.run(values, { byCall: false, signal, idempotencyKey: randomId() }, save)
  }

  /** Saving the same values again keeps the key, whoever tries, until one of them hears of success. */
  private async run(
    values: FormValues,
    { byCall, confirmed, signal, idempotencyKey }: Submitter,
    save: (idempotencyKey: string) => unknown,
  ): Promise<unknown> {
    const text = fingerprint(values)
    const action = this.subject + text
    // Between two confirmed calls the call flow has decided, and it also knows what was shown.
    if (this.attempt?.action !== action || (confirmed && this.attempt.confirmed)) {
      this.attempt = { action, key: idempotencyKey, confirmed }
    }
    const { attempt } = this
    const run = { text, byCall }
    this.running.add(run)
    try {
      const result = await save(attempt.key)
      if (this.attempt === attempt && !signal.aborted) this.attempt = undefined
      return result
    } finally {
      this.running.delete(run)
    }
  }
}
