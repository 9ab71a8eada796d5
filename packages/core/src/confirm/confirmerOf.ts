import type { Registry } from '../definition/registry.js'
import type { Confirmer } from '../definition/tool.js'
import { runtime } from '../runtime/runtime.js'
import type { RegistryState } from '../runtime/types.js'

interface Choice {
  confirm?: Confirmer
  /** A test answers. It outranks any other override, and does not wait for typing to stop. */
  scripted?: boolean
}

const overrides = /* @__PURE__ */ runtime.part(
  'confirmers',
  () => new WeakMap<Registry, Choice[]>(),
)

/** Takes a registry's confirmations until the returned function is called. The latest answers. */
export function overrideConfirmer(registry: Registry, override: Choice): () => void {
  const current = (): Choice[] => overrides.get(registry) ?? []
  overrides.set(registry, [...current(), override])
  return () =>
    void overrides.set(
      registry,
      current().filter((each) => each !== override),
    )
}

/** With no `confirm`, the built-in dialog asks. */
export function confirmerOf(registry: RegistryState): Choice {
  const choices = overrides.get(registry) ?? []
  return choices.findLast(({ scripted }) => scripted) ?? choices.at(-1) ?? registry.options
}
