import { effectOf, sharesName } from '../definition/tool.js'
import { record, reportFault } from '../runtime/record.js'
import { runtime } from '../runtime/runtime.js'
import type { DeclaredTool } from '../runtime/types.js'
import { warnOnce } from '../shared/warnOnce.js'

export interface Name {
  /** The live declarations that want this name. */
  readonly claims: ReadonlySet<DeclaredTool>
  readonly owner?: DeclaredTool
  /** Why none of them may own it. */
  readonly error?: Error
}

interface Entry extends Name {
  claims: Set<DeclaredTool>
  owner?: DeclaredTool
  error?: Error
  /** The descriptor that the journal last recorded. */
  listed?: string
}

/** Names belong to the document, so all registries share them. */
interface Names {
  get(name: string): Name | undefined
  /** Gives up one name and asks for another. Either may be none. */
  move(declaration: DeclaredTool, from?: string, to?: string): void
  /** Chooses an owner for each name whose claims have changed, and tells the hosts. */
  settle(): void
}

/** The deeper scope wins, then the later mount. */
export const byPrecedence = (a: DeclaredTool, b: DeclaredTool): number =>
  b.owner.scope.depth - a.owner.scope.depth || b.mountedAt - a.mountedAt

function createNames(): Names {
  const entries = new Map<string, Entry>()
  const unsettled = new Set<string>()

  function claimsTo(name: string): Set<DeclaredTool> {
    if (!entries.has(name)) entries.set(name, { claims: new Set() })
    unsettled.add(name)
    return entries.get(name)!.claims
  }

  function chooseOwner(name: string, entry: Entry): DeclaredTool | undefined {
    const sound = [...entry.claims].filter((claim) => !claim.error).sort(byPrecedence)
    const [first, rival] = sound
    if (rival && sound.some((claim) => effectOf(claim.tool) === 'commit')) {
      entry.error ??= reportFault(
        first!.placement.registry,
        name,
        'a commit cannot share its name. Declare one tool that takes an id.',
      )
      return
    }
    entry.error = undefined
    if (
      process.env.NODE_ENV !== 'production' &&
      rival &&
      sound.some(({ tool }) => !sharesName(tool))
    ) {
      warnOnce(`Two live tools are named "${name}". The deeper or later one answers.`)
    }
    return first
  }

  return {
    get: (name) => entries.get(name),
    move(declaration, from, to) {
      if (from !== undefined) claimsTo(from).delete(declaration)
      if (to !== undefined) claimsTo(to).add(declaration)
    },
    settle() {
      for (const name of unsettled) {
        unsettled.delete(name)
        const entry = entries.get(name)!
        const previous = entry.owner
        const owner = (entry.owner = chooseOwner(name, entry))
        if (!entry.claims.size) entries.delete(name)
        runtime.hosts.forEach((host) => host.publish(name))

        const listed = owner?.description?.text
        if (listed === entry.listed) continue
        entry.listed = listed
        record((owner ?? previous)!.placement.registry, {
          type: 'registration',
          tool: name,
          action: listed ? 'listed' : 'removed',
        })
      }
    },
  }
}

export const names = /* @__PURE__ */ runtime.part('names', createNames)
