import fc from 'fast-check'

/** Choices that are the same for the same seed, so that a failing run can be played again. */
export function seededRandom(seed: number) {
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 10_000 })
  const below = (limit: number) => numbers.pop()! % limit
  return { below, pick: <Item>(items: readonly Item[]) => items[below(items.length)] }
}
