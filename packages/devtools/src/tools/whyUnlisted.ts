import type { Declaration } from '@toolmount/core/internal'
import { names } from '@toolmount/core/internal/host'

export interface Absence {
  reason: 'route' | 'disabled' | 'shadowed' | 'error'
  detail: string
}

/** Why no agent is offered this declaration, or undefined if it owns its name. */
export function whyUnlisted(declaration: Declaration): Absence | undefined {
  const { tool, placement, claimedName } = declaration
  const name = claimedName === undefined ? undefined : names.get(claimedName)
  const error = declaration.error ?? name?.error
  if (error) return { reason: 'error', detail: error.message }
  if (name?.owner === declaration) return
  if (name) return { reason: 'shadowed', detail: 'A deeper or later tool has this name.' }
  if (placement.closedBy === 'route') {
    const own = tool.route === undefined ? [] : [[tool.route].flat().join(' or ')]
    const routes = [...own, ...scopeRoutes(declaration)].join(' and ')
    return { reason: 'route', detail: `It needs ${routes}; the location is ${placement.location}.` }
  }
  if (placement.closedBy) return { reason: 'disabled', detail: 'A scope above it is closed.' }
  const orNoDraft = tool.effect === 'commit' ? ', or it has no draft to commit yet' : ''
  return { reason: 'disabled', detail: `Its "enabled" option is false${orNoDraft}.` }
}

function* scopeRoutes({ scope }: Declaration): Generator<string> {
  for (; scope; scope = scope.parent) {
    if (scope.options.route !== undefined) yield [scope.options.route].flat().join(' or ')
  }
}
