import { authorize } from '../call/authorize.js'
import type { Call } from '../call/Call.js'
import { beginRun, startHandler } from '../call/execute.js'
import type { ParsedInput } from '../call/parseInput.js'
import { yieldToRender } from '../render/nextTask.js'
import { ToolError } from '../ToolError.js'
import type { Confirmation, MaybePromise } from '../types.js'
import { askPerson } from './askPerson.js'
import { Attempt } from './Attempt.js'
import type { Reads } from './Reads.js'
import { toPrompt, type Prompt } from './toPrompt.js'

/** In a box, so that awaiting the start does not await the handler. */
interface Started {
  run: Promise<unknown>
}

const MAX_READINGS = 3

/** The document has one confirmation at a time. */
let asking: Call | undefined

const stale = (reason: string): ToolError =>
  new ToolError('stale', `${reason}, so nothing ran: read the page, then call again.`)

const isAsync = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as PromiseLike<unknown> | undefined)?.then === 'function'

function evaluate(
  call: Call,
  input: ParsedInput,
  reads?: Reads,
): MaybePromise<string | Confirmation> {
  call.checkpoint()
  input.assertCurrent?.()
  const { tool } = call
  if (!tool.confirm) throw new ToolError('failed', 'This tool has no `confirm`, so nothing ran.')
  const confirm = () => tool.confirm!(input.value)
  return reads ? reads.track(confirm) : confirm()
}

async function verify(call: Call, prompt: Prompt): Promise<unknown> {
  const { signal, deadlines } = call
  call.stopAt(deadlines.startBy, 'expired')
  const proof = await call.wait(
    new Promise((resolve) => resolve(prompt.verify!({ signal }))).catch(() => {
      throw new ToolError('declined', 'The person did not pass verification, so nothing ran.')
    }),
  )
  call.stopAt(deadlines.startBy)
  return proof
}

/** A retry of a run that is still in progress waits for it. Nothing new runs, so nobody is asked. */
function join(call: Call, input: ParsedInput, attempt: Attempt): Started {
  beginRun(call, call.tool, input)
  return { run: attempt.join(call) }
}

/** Evaluates `confirm` again and, if it still says what was shown, starts that render's handler. */
async function startIfUnchanged(
  call: Call,
  input: ParsedInput,
  shown: Prompt,
  proof: unknown,
): Promise<Started> {
  for (let readings = 0; readings < MAX_READINGS; readings++) {
    const { tool } = call
    const reads = call.declaration.watchReads?.()
    let current: Prompt
    try {
      const answer = evaluate(call, input, reads)
      // A synchronous `confirm` is not awaited: nothing can then change between it and `execute`.
      current = toPrompt(isAsync(answer) ? await call.wait(answer) : answer)
    } finally {
      reads?.stop()
    }
    if (current.text !== shown.text || (current.verify && !shown.verify)) {
      throw stale('What the person was shown has changed')
    }
    if (reads?.changed) continue

    const attempt = Attempt.find(call, input, shown) ?? new Attempt(call, input, shown)
    if (attempt.inProgress) return join(call, input, attempt)
    const run = startHandler(call, tool, input, { idempotencyKey: attempt.key, proof })
    attempt.track(call, run)
    return { run }
  }
  throw stale('The state that `confirm` reads kept changing')
}

async function confirmAndStart(call: Call, input: ParsedInput): Promise<Started> {
  const shown = toPrompt(await call.wait(evaluate(call, input)))
  const earlier = Attempt.find(call, input, shown)
  if (earlier?.inProgress) return join(call, input, earlier)
  // Nobody is asked to approve what could not start.
  input.assertMayStart?.()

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
  return startIfUnchanged(call, input, shown, proof)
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
