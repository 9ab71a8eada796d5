import { toFailure } from '../../../call/failure.js'
import { readResult } from '../../../call/outcome.js'
import { fitFailure, fitResult } from '../../../call/output.js'
import type { RegistryOptions } from '../../../definition/registry.js'
import { SUBMIT_REQUESTED } from '../submitButton.js'

export interface AgentSubmitEvent extends SubmitEvent {
  agentInvoked?: boolean
  respondWith(result: Promise<unknown>): void
}

/** The handler's result for the agent. A rejection would lose its message, so there is none. */
export const toAnswer = (run: Promise<unknown>, options: RegistryOptions): Promise<unknown> =>
  run
    .then((returned) => readResult(returned, true))
    .then((value = { ok: true }) => fitResult(value))
    .catch((thrown) => fitFailure(toFailure(thrown, options, { hasSent: true })))

/** Answers as soon as the form's own handling has prevented the navigation, wherever it listens. */
export function respondAfterApp(event: AgentSubmitEvent): void {
  const { addEventListener, removeEventListener } = EventTarget.prototype
  const path = event.composedPath()
  const stop = (): void => path.forEach((each) => removeEventListener.call(each, 'submit', look))
  function look(seen: Event): void {
    if (seen !== event || !event.defaultPrevented) return
    stop()
    event.respondWith(Promise.resolve(SUBMIT_REQUESTED))
  }
  path.forEach((each) => addEventListener.call(each, 'submit', look))
  setTimeout(stop)
}
