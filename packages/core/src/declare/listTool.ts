import { checkTool } from '../definition/checkTool.js'
import { reportFault } from '../runtime/record.js'
import { runtime } from '../runtime/runtime.js'
import type { Description, Obscured } from '../runtime/types.js'
import { messageOf } from '../shared/values.js'
import type { Declaration, Lister } from './Declaration.js'
import { names } from './names.js'

/** Checks a live tool, describes it for the hosts and asks for its name. */
export const listTool: Lister = (declaration, before, misplaced) => {
  const { tool, placement, claimedName, extension } = declaration
  const [host] = runtime.hosts
  let obscured: Obscured | undefined
  let description: Description | undefined
  let fault: string | undefined
  try {
    if (misplaced) throw misplaced.thrown
    if (declaration.mountedAt) obscured = host?.visibility.of(declaration)
    if (claimedName !== undefined) {
      checkTool(tool, placement.exposedTo)
      const canAnswer = !extension.agentHalf || extension.agentHalf.code
      if (canAnswer) description = host?.describe(tool, placement.exposedTo)
    }
  } catch (thrown) {
    if (claimedName !== undefined) fault = messageOf(thrown)
  }

  names.move(declaration, before.name, obscured || placement.barsAgents ? undefined : claimedName)
  let { error } = before
  if (fault !== before.fault) {
    error = fault ? reportFault(placement.registry, claimedName!, fault) : undefined
  }
  return { name: claimedName, obscured, description, fault, error }
}

/** The short way after a render. It changes nothing, and says so, if the descriptor would change. */
export function renewTool(declaration: Declaration): boolean {
  const { tool, placement, extension, description: last } = declaration
  const [host] = runtime.hosts
  if (!host || !last || extension.onRefresh) return false
  try {
    const description = host.describe(tool, placement.exposedTo, last)
    if (description === last) return true
    checkTool(tool)
    if (description.text !== last.text) return false
    declaration.renew(description)
    return true
  } catch {
    // The refresh reports the fault.
    return false
  }
}
