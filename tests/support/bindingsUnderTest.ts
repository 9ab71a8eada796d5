import { inject } from 'vitest'

/**
 * The entries of `bindings`, or only the one that the Vitest project names. React in StrictMode
 * stands for React in the short run.
 */
export function bindingsUnderTest(bindings) {
  const only = inject('onlyBinding')
  if (only) return [[only, bindings[only]]]
  const isRepeat = (name) => name === 'React' && 'React in StrictMode' in bindings
  return Object.entries(bindings).map(([name, each]) => [
    isRepeat(name) ? 'React @full' : name,
    each,
  ])
}
