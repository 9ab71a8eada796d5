import { toFailure } from '../call/toFailure.js'
import type { Scope } from '../declare/scope.js'
import type { RegistryOptions } from '../registry.js'
import { toJson } from '../shared/toJson.js'
import type { Presence } from '../types.js'
import { isCheckable, type Control } from './read/controls.js'
import { SUBMIT_REQUESTED } from './Submits.js'
import type { AnyFormOptions } from './types.js'

export interface AgentSubmitEvent extends SubmitEvent {
  agentInvoked?: boolean
  respondWith(result: Promise<unknown>): void
}

/** The browser would call the form without asking these, so a form that has one is not offered. */
export const ignoredGuard = (options: AnyFormOptions): string | undefined =>
  (['authorize', 'confirm', 'rateLimit'] as const).find((guard) => options[guard])

/** Whether a form is open whatever the location, which a server or a first render cannot know. */
export const isAlwaysOpen = ({ enabled = true, route }: Presence, scope?: Scope): boolean =>
  enabled &&
  route === undefined &&
  (!scope || (!scope.options.signal?.aborted && isAlwaysOpen(scope.options, scope.parent)))

/** Answers with the handler's result. A rejection would lose its message, so there is none. */
export function respond(
  event: AgentSubmitEvent,
  run: Promise<unknown>,
  options: RegistryOptions,
): Promise<unknown> {
  const answer = run
    .then((value = { ok: true }) => toJson(value) && value)
    .catch((thrown) => toFailure(thrown, options))
  event.respondWith(answer)
  return answer
}

/** Answers as soon as the form's own handling has prevented the navigation, wherever it listens. */
export function respondAfterApp(event: AgentSubmitEvent): void {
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

/**
 * The browser ticks a box with `input` and `change`, and React listens for `click`. A plain event
 * of that name reaches React and, unlike a mouse event, does not toggle the box again.
 */
export function createClickRelay(): (event: Event, control: Control) => void {
  let clicked: Control | undefined
  return (event, control) => {
    if (!isCheckable(control)) return
    if (event instanceof MouseEvent) {
      clicked = control
      setTimeout(() => (clicked = undefined))
    } else if (event.type === 'input') {
      if (clicked !== control) control.dispatchEvent(new Event('click', { bubbles: true }))
      clicked = undefined
    }
  }
}
