// Checks each live tool, describes it for the hosts and asks for its name.
import type { AnyTool } from '../definition/tool.js'
import { reportFault } from '../runtime/record.js'
import { runtime } from '../runtime/runtime.js'
import type { Description, Obscured } from '../runtime/types.js'
import { harmlessly } from '../shared/harmlessly.js'
import { messageOf } from '../shared/values.js'
import { placeTools, refreshTool, type Declaration, type Lister } from './Declaration.js'
import { names } from './names.js'

const SECURE_ORIGIN =
  /^(https:\/\/([\w.-]+|\[[\da-f:]+])|http:\/\/(([\w.-]+\.)?localhost|127(\.\d+){3}|\[::1]))(:\d+)?$/

/** Hosts differ in what they let through, so the same faults are errors on all of them. */
export function checkTool(tool: AnyTool, exposedTo?: readonly string[]): void {
  if (!/^[\w.-]{1,128}$/.test(tool.name ?? '')) {
    throw new Error('a name is 1 to 128 letters, digits, "_", "." or "-".')
  }
  if (!tool.description?.trim()) throw new Error('the description is empty.')
  if (tool.effect && !/^(read|draft|commit)$/.test(tool.effect)) {
    throw new Error('effect is "read", "draft" or "commit".')
  }
  if (tool.effect === 'commit' && !tool.confirm && !tool.annotations?.consequentialHint)
    throw new Error('a commit needs `confirm`.')
  for (const origin of exposedTo ?? []) {
    if (!SECURE_ORIGIN.test(origin)) {
      throw new Error(`exposedTo takes exact secure origins (https://a.example), not "${origin}".`)
    }
  }
}

/** Checks a live tool, describes it for the hosts and asks for its name. */
const listTool: Lister = (declaration, before, misplaced) => {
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
function renewTool(declaration: Declaration): boolean {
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

function start(): true {
  const { reconciler, pageChanges } = runtime
  placeTools()
  reconciler.start({
    check() {
      const [host] = runtime.hosts
      if (host) harmlessly(() => host.visibility.check())
    },
    renew: ({ declaration }) => !!declaration && renewTool(declaration as Declaration),
    refresh: (source) => refreshTool(source, listTool),
    settle() {
      names.settle()
      pageChanges.emit()
    },
  })
  return true
}

/**
 * From now on, each mounted tool is placed, checked and given its name. Whatever relies on that
 * calls this: a host or a status. Other pages never load the code for it.
 */
export const resolveTools = (): void => void runtime.part('resolving', start)
