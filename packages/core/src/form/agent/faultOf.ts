import { checkTool } from '../../declare/resolveTools.js'
import type { AnyTool } from '../../definition/tool.js'
import type { RegistryState } from '../../runtime/types.js'
import { messageOf } from '../../shared/values.js'
import { guardOf } from '../toolAttributes.js'
import type { AnyFormOptions } from '../types.js'

/** Why the form may not be offered. */
export function faultOf(options: AnyFormOptions, registry: RegistryState): string | undefined {
  const guard = guardOf(options)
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
