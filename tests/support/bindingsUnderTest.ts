import { inject } from 'vitest'

/** The entries of `bindings`, or only the one that the Vitest project names. */
export function bindingsUnderTest(bindings) {
  const only = inject('onlyBinding')
  return only ? [[only, bindings[only]]] : Object.entries(bindings)
}
