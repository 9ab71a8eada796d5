// A file of its own, so that a production bundle drops it with all that it imports.
import type { RegistryState } from '../runtime/types.js'
import { warnOnce } from '../shared/warnOnce.js'
import { faultOf } from './agent/faultOf.js'
import type { AnyFormOptions } from './types.js'

/** A developer learns of a faulty declarative form in any browser. */
export function warnInDevelopment(options: AnyFormOptions, registry: RegistryState): void {
  const fault = faultOf(options, registry)
  if (fault) warnOnce(`Tool "${options.name}": ${fault}`)
}
