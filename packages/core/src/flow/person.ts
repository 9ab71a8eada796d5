import type { Caller } from '../call/Arrival.js'
import type { InputReader } from '../call/Call.js'
import { calls } from '../call/calls.js'
import type { DeclaredTool } from '../runtime/types.js'
import type { Outcome } from '../shared/types.js'
import { runCall } from './runCall.js'

/**
 * The person's press is the approval, and their result stays in the page. They wait for no router,
 * since a leave guard may be waiting for them.
 */
const person: Caller = {
  byPerson: true,
  // No client waits on this call, and a passkey prompt may stay open for minutes.
  extraMs: 300_000,
  patienceMs: Infinity,
  // They may save and leave with one press.
  watchedUrl: () => '',
}

/** Runs a commit for the app's own button, whose input comes from the page. */
export function runForPerson(declaration: DeclaredTool, readInput: InputReader): Promise<Outcome> {
  const arrival = calls.arrive({ name: declaration.tool.name, input: undefined, caller: person })
  return runCall(calls.open(arrival, declaration), { readInput })
}
