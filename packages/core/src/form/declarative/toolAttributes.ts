import { checkTool } from '../../definition/checkTool.js'
import type { AnyTool, Presence } from '../../definition/tool.js'
import type { RegistryState, ScopeState } from '../../runtime/types.js'
import { messageOf } from '../../shared/values.js'
import type { AnyFormOptions, ToolFormAttributes } from '../types.js'

const GUARDS = ['authorize', 'confirm', 'rateLimit'] as const

/** Why the form may not be offered. The browser would call it without asking any guard. */
export function faultOf(options: AnyFormOptions, registry: RegistryState): string | undefined {
  const guard = GUARDS.find((each) => options[each])
  if (guard) return `a declarative form cannot take \`${guard}\`. Use the default mode.`
  if (registry.options.authorize) {
    return "a declarative form cannot pass the registry's `authorize`. Use the default mode."
  }
  try {
    checkTool(options as AnyTool)
  } catch (thrown) {
    return messageOf(thrown)
  }
}

/** Whether a form is open whatever the location, which a server or a first render cannot know. */
export const isAlwaysOpen = ({ enabled = true, route }: Presence, scope?: ScopeState): boolean =>
  enabled &&
  route === undefined &&
  (!scope || (!scope.options.signal?.aborted && isAlwaysOpen(scope.options, scope.parent)))

export function toolAttributes(
  options: AnyFormOptions,
  registry: RegistryState,
  open?: boolean,
): ToolFormAttributes {
  const { name, description, autoSubmit, declarative, enabled = true } = options
  if (!declarative || !enabled || !open || faultOf(options, registry)) return {}
  return { toolname: name, tooldescription: description, ...(autoSubmit && { toolautosubmit: '' }) }
}
