import { authorize } from '../call/authorize.js'
import type { Call } from '../call/Call.js'
import { beginRun, startHandler } from '../call/execute.js'
import type { ParsedInput } from '../call/parseInput.js'
import { yieldToRender } from '../render/nextTask.js'
import { ToolError } from '../ToolError.js'
import type { AnyTool, Confirmation, MaybePromise } from '../types.js'
import { askPerson } from './askPerson.js'
import { Attempt } from './Attempt.js'
import { toPrompt, type Prompt } from './toPrompt.js'

/** In a box, so that awaiting the start does not await the handler. */
interface Started {
  run: Promise<unknown>
}

/** The document has one confirmation at a time. */
let asking: Call | undefined

function evaluate(call: Call, input: ParsedInput): [AnyTool, MaybePromise<string | Confirmation>] {
  call.checkpoint()
  input.assertCurrent?.()
  const { tool } = call
  if (!tool.confirm) throw new ToolError('failed', 'This tool has no `confirm`, so nothing ran.')
  return [tool, tool.confirm(input.value)]
}

const isAsync = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as PromiseLike<unknown> | undefined)?.then === 'function'

async function verify(call: Call, prompt: Prompt): Promise<unknown> {
  const { signal } = call
  return call.wait(
    new Promise((resolve) => resolve(prompt.verify!({ signal }))).catch(() => {
      throw new ToolError('declined', 'The person did not pass verification, so nothing ran.')
    }),
  )
}

/** A retry of a run that is still in progress waits for it. Nothing new runs, so nobody is asked. */
function join(call: Call, input: ParsedInput, attempt: Attempt): Started {
  beginRun(call, call.tool, input)
  return { run: attempt.join(call) }
}

async function confirmAndStart(call: Call, input: ParsedInput): Promise<Started> {
  const shown = toPrompt(await call.wait(evaluate(call, input)[1]))
  const earlier = Attempt.find(call, input, shown)
  if (earlier?.inProgressFor(call)) return join(call, input, earlier)

  if (!call.arrival.byPerson) {
    await askPerson(call, shown)
    input.assertCurrent?.()
  }
  const proof = shown.verify && (await verify(call, shown))

  // State that was set during a wait must reach the render that the next check reads.
  await call.wait(yieldToRender())
  if (call.tool.authorize) {
    await authorize(call, input.value)
    await call.wait(yieldToRender())
  }

  // A synchronous `confirm` is not awaited: nothing can then change between it and `execute`.
  const [tool, answer] = evaluate(call, input)
  const current = toPrompt(isAsync(answer) ? await call.wait(answer) : answer)
  if (current.text !== shown.text || (current.verify && !shown.verify)) {
    throw new ToolError(
      'stale',
      'What the person was shown has changed, so nothing ran: read the page, then call again.',
    )
  }

  const attempt = Attempt.find(call, input, shown) ?? new Attempt(call, input, shown)
  if (attempt.inProgressFor(call)) return join(call, input, attempt)
  const run = startHandler(call, tool, input, { idempotencyKey: attempt.key, proof })
  attempt.track(call, run)
  return { run }
}

/** Starts the handler only with what the person approved. */
export async function approve(call: Call, input: ParsedInput): Promise<Started> {
  if (!call.arrival.byPerson) {
    if (asking) {
      throw new ToolError('busy', 'Another confirmation is open: try again once it is answered.')
    }
    asking = call
  }
  call.enter('confirming')
  try {
    return await confirmAndStart(call, input)
  } finally {
    if (asking === call) asking = undefined
  }
}
