// What the person approved is what runs.
import type { Call } from '../call/Call.js'
import type { CallInput } from '../call/CallInput.js'
import { authorize, isGuarded } from '../call/execute.js'
import { statusOf, throwIfFailed } from '../call/outcome.js'
import type { Reads } from '../definition/binding.js'
import type { AnyTool, Confirmation, ConfirmRequest } from '../definition/tool.js'
import { yieldToRender } from '../page/wait.js'
import type { Attempt } from '../retry/Attempt.js'
import { earlierAttempts, isInDoubt, mayJoin, runOnce, waitForRun } from '../retry/runOnce.js'
import { tagOf, toJson, unref } from '../shared/json.js'
import { isToolError, ToolError } from '../shared/ToolError.js'
import type { MaybePromise } from '../shared/types.js'
import { mapValues } from '../shared/values.js'

/** A tool's confirmation, fixed as the text that the person reads. */
export interface Prompt {
  words: Omit<ConfirmRequest, 'callId' | 'tool'>
  /** The words as one string, for comparing. */
  text: string
  verify: Confirmation['verify']
}

/** What the tool says of a call. One with `consequentialHint` alone shows its title and input. */
export function describeCall(tool: AnyTool, input: CallInput): MaybePromise<string | Confirmation> {
  const { value, changes } = input
  if (tool.confirm) return changes ? tool.confirm(value, { changes }) : tool.confirm(value)
  if (!tool.annotations?.consequentialHint) {
    throw new ToolError('failed', 'This tool has no `confirm`, so nothing ran.')
  }
  return { title: tool.title || tool.name, details: input.sent as Confirmation['details'] }
}

/** Like `toJson`, but a set is a list, and it also refuses what JSON would skip. */
const toShownJson = (value: unknown): string =>
  toJson(value, (each) => {
    if (/^(function|symbol)$/.test(typeof each)) {
      throw new TypeError(`A confirmation cannot show a ${typeof each}.`)
    }
    return tagOf(each) === 'Set' ? [...(each as Set<unknown>)] : each
  })

function show(detail: unknown): string | null | undefined {
  const value = unref(detail)
  if (value === undefined || value === null) return value
  return /^(object|function|symbol)$/.test(typeof value) ? toShownJson(value) : String(value)
}

export function toPrompt(answer: string | Confirmation): Prompt {
  const { title, details, data, confirmLabel, verify }: Partial<Confirmation> =
    typeof answer === 'string' ? { title: answer } : (answer ?? {})
  if (!title || typeof title !== 'string') {
    throw new Error('`confirm` must return a title, or an object with one.')
  }
  if (details && tagOf(details) !== 'Object') throw new Error('`details` must be a plain object.')
  const rows = Object.entries(mapValues(details ?? {}, show))
  const wordsWith = (empty?: string): Prompt['words'] => ({
    title,
    ...(details && {
      details: Object.fromEntries(
        rows
          .map(([label, text]) => [label, text === null ? empty : text])
          .filter(([, text]) => text !== undefined),
      ),
    }),
    ...(data !== undefined && { data: JSON.parse(toJson(data)) as unknown }),
    ...(confirmLabel && { confirmLabel }),
  })
  // A stored key has the hash of the text without its empty rows.
  return { words: wordsWith(''), text: JSON.stringify(wordsWith()), verify }
}

/** In a box, so that awaiting the start does not await the handler. */
export interface Started {
  run: Promise<unknown>
}

const MAX_READINGS = 3

const stale = (reason: string): ToolError =>
  new ToolError('stale', `${reason}, so nothing ran: read the page, then call again.`)

const isAsync = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as PromiseLike<unknown> | undefined)?.then === 'function'

function evaluate(
  call: Call,
  input: CallInput,
  reads?: Reads,
): MaybePromise<string | Confirmation> {
  call.checkpoint()
  input.assertCurrent?.()
  const confirm = () => describeCall(call.tool, input)
  return reads ? reads.track(confirm) : confirm()
}

const unverified = (): ToolError =>
  new ToolError('declined', 'The person did not pass verification, so nothing ran.')

/** By the errors of `fetch`, of reading its body, and of the libraries around it. */
const isFailedRequest = (thrown: unknown): boolean =>
  !!statusOf(thrown) || /^(Type|Syntax|Timeout|Network|Axios|Fetch)Error$/.test(Object(thrown).name)

async function prove({ verify }: Prompt, signal: AbortSignal): Promise<unknown> {
  let proof: unknown
  try {
    proof = await throwIfFailed(await verify!({ signal }), false)
  } catch (cause) {
    if (isToolError(cause)) throw cause
    if (!isFailedRequest(cause)) throw unverified()
    const message = 'The verification could not be carried out, so nothing ran.'
    throw Object.assign(new ToolError('failed', message), { cause })
  }
  if (proof === false || proof === null) throw unverified()
  return proof
}

/** Evaluates `confirm` again and, if it still says what was shown, starts that render's handler. */
async function startIfUnchanged(
  call: Call,
  input: CallInput,
  shown: Prompt,
  proof: unknown,
): Promise<Started> {
  for (let readings = 0; readings < MAX_READINGS; readings++) {
    const { tool } = call
    const reads = call.declaration.owner.watchReads?.()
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
    if (!reads?.changed) return { run: runOnce(call, tool, input, proof) }
  }
  throw stale('The state that `confirm` reads kept changing')
}

async function confirmAndStart(call: Call, input: CallInput): Promise<Started> {
  const { approval } = call.arrival.caller
  let shown: Prompt
  let earlier: Attempt | undefined
  do {
    shown = toPrompt(await call.wait(evaluate(call, input)))
    call.noteText(shown.text)
    earlier = earlierAttempts(call)[0]
    // A retry waits for a run that is in progress. Nothing new runs, so nobody is asked.
    if (earlier && mayJoin(call, earlier)) return { run: runOnce(call, call.tool, input) }
    // Nobody is asked to approve what could not start.
    input.assertMayStart?.()
  } while (
    earlier?.isRunning ? await waitForRun(call, earlier) : await approval?.waitForPause(call)
  )

  if (approval) {
    await approval.ask(call, { ...shown.words, ...(isInDoubt(call) && { retry: true }) })
    input.assertCurrent?.()
  }
  const proof = shown.verify && (await call.waitForPerson(() => prove(shown, call.signal)))

  // State that was set during a wait must reach the render that the next check reads.
  await call.wait(yieldToRender())
  if (isGuarded(call)) {
    await authorize(call, input.value)
    await call.wait(yieldToRender())
  }
  return startIfUnchanged(call, input, shown, proof)
}

/** Starts the handler only with what the person approved. */
export async function approve(call: Call, input: CallInput): Promise<Started> {
  const release = call.arrival.caller.approval?.reserve(call)
  call.startConfirming()
  try {
    return await confirmAndStart(call, input)
  } finally {
    release?.()
  }
}
