import { runtime } from '../runtime/runtime.js'

/** A component that loads more often than this within one wait is taken to be polling. */
const MAX_LOADS_EACH = 3

/** A component that says whether it is loading. */
export interface Loader {
  load?: Load
}

/** One unbroken spell of loading. */
interface Load {
  loader: Loader
}

export const shownLoaders = (): Set<Loader> => runtime.part('loaders', () => new Set())

const currentLoads = (): Load[] => [...shownLoaders()].flatMap(({ load }) => load ?? [])

export const hasLoaders = (): boolean => shownLoaders().size > 0

export const isLoading = (): boolean => currentLoads().length > 0

/**
 * Returns a check for whether there are loads to wait for. It takes them in rounds, since one load
 * can start the next, while two components that poll in turns are never both at rest.
 */
export function watchLoads(): () => boolean {
  const awaited: Load[] = []
  let round: Load[] = []
  const isPolling = ({ loader }: Load): boolean =>
    awaited.filter((load) => load.loader === loader).length >= MAX_LOADS_EACH

  return () => {
    const loads = currentLoads()
    if (round.some((load) => loads.includes(load))) return true
    round = loads.filter((load) => !isPolling(load))
    awaited.push(...round)
    return round.length > 0
  }
}
