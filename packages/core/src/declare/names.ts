import { hosts } from '../host/hosts.js'
import { record, reportFault } from '../journal/record.js'
import { warnOnce } from '../shared/warnOnce.js'
import type { Declaration } from './Declaration.js'

export interface Name {
  /** The live declarations that want this name. */
  claims: Set<Declaration>
  owner?: Declaration
  /** Why none of them may own it. */
  error?: Error
  /** The descriptor that the journal last heard of. */
  listed?: string
}

/** Names belong to the document, so all registries share them. */
export const names = /* @__PURE__ */ new Map<string, Name>()

const unsettled = /* @__PURE__ */ new Set<string>()

export function claimName(declaration: Declaration): void {
  const name = (declaration.claimedName = String(declaration.tool.name))
  if (!names.has(name)) names.set(name, { claims: new Set() })
  names.get(name)!.claims.add(declaration)
  unsettled.add(name)
}

export function releaseName(declaration: Declaration): void {
  const name = declaration.claimedName
  if (name === undefined) return
  declaration.claimedName = undefined
  names.get(name)!.claims.delete(declaration)
  unsettled.add(name)
}

/** The deeper scope wins, then the later mount. */
export const byPrecedence = (a: Declaration, b: Declaration): number =>
  (b.scope?.depth ?? 0) - (a.scope?.depth ?? 0) || b.mountedAt - a.mountedAt

function chooseOwner(name: string, entry: Name): Declaration | undefined {
  const sound = [...entry.claims].filter((claim) => !claim.error).sort(byPrecedence)
  const [first, rival] = sound
  if (rival && sound.some((claim) => claim.tool.effect === 'commit')) {
    entry.error ??= reportFault(
      first!.placement.registry,
      name,
      'a commit cannot share its name. Declare one tool that takes an id.',
    )
    return
  }
  entry.error = undefined
  if (process.env.NODE_ENV !== 'production' && rival && sound.some(({ hooks }) => !hooks.shared)) {
    warnOnce(`Two live tools are named "${name}". The deeper or later one answers.`)
  }
  return first
}

export function settleNames(): void {
  for (const name of unsettled) {
    unsettled.delete(name)
    const entry = names.get(name)!
    const previous = entry.owner
    const owner = (entry.owner = chooseOwner(name, entry))
    if (!entry.claims.size) names.delete(name)
    hosts.forEach((host) => host.publish(name))

    const listed = owner?.description?.text
    if (listed === entry.listed) continue
    entry.listed = listed
    record((owner ?? previous)!.placement.registry, {
      type: 'registration',
      tool: name,
      action: listed ? 'listed' : 'removed',
    })
  }
}
