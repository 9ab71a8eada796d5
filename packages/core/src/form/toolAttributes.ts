import { isOn } from '../definition/scope.js'
import type { Presence } from '../definition/tool.js'
import type { RegistryState, ScopeState } from '../runtime/types.js'
import type { AnyFormOptions, ToolFormAttributes } from './types.js'

const GUARDS = ['authorize', 'confirm', 'rateLimit'] as const

/** The browser would call a declarative form without asking any guard. */
export const guardOf = (options: AnyFormOptions): string | undefined =>
  GUARDS.find((each) => options[each]) ??
  (options.annotations?.consequentialHint ? 'consequentialHint' : undefined)

/** Whether a form is open whatever the location, which a server or a first render cannot know. */
export const isAlwaysOpen = (options: Presence, scope?: ScopeState): boolean =>
  isOn(options) &&
  isOn(options, 'agents') &&
  options.route === undefined &&
  (!scope || (!scope.options.signal?.aborted && isAlwaysOpen(scope.options, scope.parent)))

export function toolAttributes(
  options: AnyFormOptions,
  registry: RegistryState,
  open?: boolean,
): ToolFormAttributes {
  const { name, description, autoSubmit, declarative } = options
  const isGuarded = guardOf(options) || registry.options.authorize
  if (!declarative || !isOn(options) || !open || isGuarded) return {}
  return { toolname: name, tooldescription: description, ...(autoSubmit && { toolautosubmit: '' }) }
}
