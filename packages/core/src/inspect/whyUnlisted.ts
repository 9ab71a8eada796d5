import { names } from '../declare/names.js'
import type { Route } from '../definition/tool.js'
import { conditionsOf, isDisplayed, scopesFrom } from '../page/display.js'
import type { DeclaredTool, Obscured } from '../runtime/types.js'

export interface Absence {
  reason: 'route' | 'disabled' | 'hidden' | 'covered' | 'shadowed' | 'error'
  detail: string
}

function whyObscured({ tool, owner }: DeclaredTool, obscured: Obscured): string {
  if (obscured === 'covered') return 'A modal scope is open above it.'
  const conditions = conditionsOf(owner.scope, tool.element)
  const missing = conditions.findIndex(({ element }) => !element || !isDisplayed(element))
  if (missing < 0) return 'It is in a part of the page that is inert.'
  return missing === 0 && tool.element !== undefined
    ? 'Its element is not displayed.'
    : 'The element of a scope above it is not displayed.'
}

const routesOf = ({ tool, owner }: DeclaredTool): Route[] =>
  [tool, ...scopesFrom(owner.scope).map(({ options }) => options)]
    .map(({ route }) => route)
    .filter((route) => route !== undefined)

/** Puts into words what the declaration and the names have decided. Undefined if it is listed. */
export function whyUnlisted(declaration: DeclaredTool): Absence | undefined {
  const { placement, claimedName, obscured } = declaration
  const name = claimedName === undefined ? undefined : names.get(claimedName)
  const error = declaration.error ?? name?.error ?? (name && declaration.extension.agentHalf?.error)
  if (error) return { reason: 'error', detail: error.message }
  if (placement.barsAgents) return { reason: 'disabled', detail: 'The "agents" switch is off.' }
  if (obscured && claimedName)
    return { reason: obscured, detail: whyObscured(declaration, obscured) }
  if (name?.owner === declaration) return
  if (name) return { reason: 'shadowed', detail: 'A deeper or later tool has this name.' }
  if (placement.closedBy === 'route') {
    const routes = routesOf(declaration).map((route) => [route].flat().join(' or '))
    const detail = `It needs ${routes.join(' and ')}; the location is ${placement.location}.`
    return { reason: 'route', detail }
  }
  if (placement.closedBy) return { reason: 'disabled', detail: 'A scope above it is closed.' }
  return { reason: 'disabled', detail: 'Its "enabled" option is false.' }
}
