import type { Arrival } from '../call/Arrival.js'
import type { Call } from '../call/Call.js'
import { record } from '../runtime/record.js'
import type { Outcome } from '../shared/types.js'

/** Where a call is recorded, and as what. */
export type Origin = Pick<Call, 'registry' | 'effect'> & { repairs?: string[] }

/** An outcome as an agent gets it. */
export const toResult = (outcome: Outcome): unknown =>
  outcome.ok ? (outcome.value === undefined ? { ok: true } : outcome.value) : outcome

export function recordCall(
  arrival: Arrival,
  outcome: Outcome,
  origin: Origin,
  thrown?: object,
): void {
  record(
    origin.registry,
    {
      type: 'call',
      callId: arrival.id,
      tool: arrival.name,
      effect: origin.effect,
      outcome: outcome.ok ? 'ok' : outcome.code,
      durationMs: Date.now() - arrival.at,
      ...(arrival.caller.byPerson && { byPerson: true }),
      ...(origin.repairs?.length && { repairs: origin.repairs }),
    },
    { input: arrival.input, result: toResult(outcome) },
    thrown,
  )
}
