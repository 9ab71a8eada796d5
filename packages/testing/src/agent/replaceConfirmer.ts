import type { Confirmer, RegistryOptions } from '@toolmount/core'
import type { RegistryState } from '@toolmount/core/internal'

const replaced = new WeakMap<RegistryState, { own: RegistryOptions; confirmers: Confirmer[] }>()

/** The latest replacement answers. They can be undone in any order. */
export function replaceConfirmer(registry: RegistryState, confirm: Confirmer): () => void {
  const entry = replaced.get(registry) ?? { own: registry.options, confirmers: [] }
  replaced.set(registry, entry)

  function use(confirmers: Confirmer[]): void {
    entry.confirmers = confirmers
    const latest = confirmers.at(-1)
    // A copy, since the app may share its options between registries.
    registry.options = latest ? { ...entry.own, confirm: latest } : entry.own
    if (!latest) replaced.delete(registry)
  }

  use([...entry.confirmers, confirm])
  return () => use(entry.confirmers.filter((each) => each !== confirm))
}
