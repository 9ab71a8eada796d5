// Runs the app's own code for a call: its guards, and then its handler.
import type { CallInfo } from '../definition/registry.js'
import type { AnyTool, ExecuteContext } from '../definition/tool.js'
import { until } from '../page/wait.js'
import { harmlessly } from '../shared/harmlessly.js'
import { isToolError, ToolError } from '../shared/ToolError.js'
import type { Outcome } from '../shared/types.js'
import type { Call } from './Call.js'
import type { AttemptView, CallInput } from './CallInput.js'
import { throwIfFailed } from './outcome.js'

export const infoOf = ({ arrival, effect }: Call, input: unknown): CallInfo => ({
  tool: arrival.name,
  effect,
  input,
  byPerson: arrival.caller.byPerson,
})

/** Anything but `true` refuses. */
export function assertAllowed(verdict: unknown): void {
  if (verdict === true) return
  const reason = typeof verdict === 'string' && verdict
  throw new ToolError('forbidden', reason || 'The person is not allowed to do this.')
}

export const isGuarded = ({ registry, tool }: Call): boolean =>
  !!(registry.options.authorize || tool.authorize)

/** Asks the registry, and then the tool. */
export async function authorize(call: Call, input: unknown): Promise<void> {
  const { options } = call.registry
  if (options.authorize) {
    call.checkpoint()
    assertAllowed(await call.wait(options.authorize(infoOf(call, input))))
  }
  if (call.tool.authorize) {
    call.checkpoint()
    assertAllowed(await call.wait(call.tool.authorize(input)))
  }
}

/** The last checks, and the change to running. Nothing may be awaited between this and the work. */
export function beginRun(call: Call, tool: AnyTool, input: CallInput, attempt?: AttemptView): void {
  call.checkpoint()
  input.assertCurrent?.()
  call.startRunning(tool, attempt)
  input.onStart?.(attempt)
}

/** Starts `execute` at once. The promise is the handler's. */
export function runHandler(
  call: Call,
  tool: AnyTool,
  input: CallInput,
  approval?: Pick<ExecuteContext, 'idempotencyKey' | 'proof'>,
): Promise<unknown> {
  const context: ExecuteContext = {
    get signal() {
      return call.signal
    },
    params: { ...call.placement.params },
    sent: input.sent,
    callId: call.id,
    idempotencyKey: approval?.idempotencyKey ?? call.id,
    proof: approval?.proof,
    progress: (message, fraction) => call.reportProgress({ message, fraction }),
    until: (read) => until(read, call.signal),
  }
  const handler = input.execute ?? (() => tool.execute(input.value, context))
  let run: Promise<unknown> | undefined
  const startOnce = (): Promise<unknown> =>
    (run ??= new Promise((resolve) => resolve(handler())).then((returned) =>
      throwIfFailed(returned, call.hasSent),
    ))

  // The hook can neither delay the handler, which would outdate the checks, nor repeat it.
  const { options } = call.registry
  if (options.aroundExecute) {
    const outcome = new Promise<Outcome>((resolve) => call.onAnswer(resolve))
    const execute = (): Promise<Outcome> => {
      void startOnce()
      return outcome
    }
    const info = { ...infoOf(call, input.value), callId: call.id }
    harmlessly(() => options.aroundExecute!(info, execute))
  }
  return startOnce()
}

export async function awaitHandler(call: Call, run: Promise<unknown>): Promise<unknown> {
  try {
    return await call.wait(run)
  } catch (thrown) {
    if (isToolError(thrown) || !call.signal.aborted) throw thrown
    // The handler gave up because its tool left the page, which is no fault of its own.
    throw call.failure('cancelled', 'The page or account changed under the call')
  }
}
