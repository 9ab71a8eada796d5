// The tools are listed before the code that serves their calls has come, so an early call waits.
import { names } from '../declare/names.js'
import type { AgentSession } from '../flow/AgentSession.js'
import { within } from '../page/clock.js'
import { runtime } from '../runtime/runtime.js'
import type { Failure } from '../shared/types.js'
import type { Departures } from './Departures.js'

export interface CallFlow {
  AgentSession: typeof AgentSession
  Departures: typeof Departures
}

const DOWNLOAD_MS = 15_000

export const NOT_LOADED: Failure = {
  ok: false,
  code: 'unavailable',
  error: 'The page could not load the code that runs its tools, so nothing ran: try again.',
}

const PAGE_CHANGED: Failure = {
  ok: false,
  code: 'cancelled',
  error: 'The page or account changed under the call, so nothing ran.',
}

/** What a call to `name` is about at this moment. */
function subjectOf(name: string): unknown[] {
  runtime.reconciler.flushAll()
  const owner = names.get(name)?.owner
  return [owner, owner?.generation, owner?.placement.location, location.href]
}

/** Resolves with the refusal of a call to `name`, if it may not go on after `download`. */
export async function waitForCallFlow(
  name: string,
  download: Promise<unknown>,
): Promise<Failure | undefined> {
  const subject = subjectOf(name)
  await within(DOWNLOAD_MS, download).catch(console.error)
  if (subjectOf(name).some((each, at) => each !== subject[at])) return PAGE_CHANGED
}
