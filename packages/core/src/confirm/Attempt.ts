import type { Call } from '../call/Call.js'
import type { ParsedInput } from '../call/parseInput.js'
import { randomId } from '../shared/randomId.js'
import { isRecord } from '../shared/values.js'
import { ToolError } from '../ToolError.js'
import type { Prompt } from './toPrompt.js'

const MAX_REMEMBERED = 1000

/** The commits whose success no caller has heard of, oldest first. */
export const unresolvedCommits = /* @__PURE__ */ new Set<Attempt>()

function canonical(_: string, value: unknown): unknown {
  if (typeof value === 'bigint') return `${value}n`
  if (value instanceof Map || value instanceof Set) return [...value]
  if (!isRecord(value)) return value
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
}

/**
 * Both sides of the schema count. Parsed values differ when a default is random, and sent values
 * differ when a retry spells a default out. Another account's action is never a retry.
 */
function fingerprints(call: Call, { sent, value }: ParsedInput, prompt: Prompt): string[] {
  const action = [call.declaration.placement.account, call.arrival.name, prompt.text]
  return [sent, value].map((input) => JSON.stringify([action, input], canonical))
}

interface Run {
  result: Promise<unknown>
  /** The handler's own signal. */
  signal: AbortSignal
  callers: number
  settled?: boolean
}

/** One intended action and its idempotency key, through all its retries. */
export class Attempt {
  readonly key = randomId()
  private readonly fingerprints: string[]
  private run?: Run

  constructor(call: Call, input: ParsedInput, prompt: Prompt) {
    this.fingerprints = fingerprints(call, input, prompt)
  }

  static find(call: Call, input: ParsedInput, prompt: Prompt): Attempt | undefined {
    const wanted = fingerprints(call, input, prompt)
    return [...unresolvedCommits].find((attempt) =>
      attempt.fingerprints.some((fingerprint, side) => fingerprint === wanted[side]),
    )
  }

  /** A run counts until it has settled and its callers have answered. */
  get inProgress(): boolean {
    const { run } = this
    return !!run && (!run.settled || run.callers > 0)
  }

  track(call: Call, result: Promise<unknown>): void {
    const run: Run = (this.run = { result, signal: call.signal, callers: 0 })
    const settle = (): boolean => (run.settled = true)
    result.then(settle, settle)
    unresolvedCommits.add(this)
    if (unresolvedCommits.size > MAX_REMEMBERED)
      unresolvedCommits.delete(unresolvedCommits.values().next().value!)
    this.follow(call, run)
  }

  join(call: Call): Promise<unknown> {
    const run = this.run!
    this.follow(call, run)
    return run.result.catch((thrown) => {
      if (thrown instanceof ToolError || !run.signal.aborted) throw thrown
      throw call.failure('cancelled', 'The earlier call for this action was stopped')
    })
  }

  private follow(call: Call, run: Run): void {
    run.callers++
    call.onAnswer((outcome, heard) => {
      run.callers--
      if (outcome.ok && heard) unresolvedCommits.delete(this)
    })
  }
}
