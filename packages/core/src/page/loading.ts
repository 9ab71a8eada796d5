import type { Mountable } from '../definition/binding.js'
import { runtime } from '../runtime/runtime.js'

/** A component that loads more often than this within one wait is taken to be polling. */
const MAX_LOADS_EACH = 3

/** One unbroken spell in which a shown component says that it is loading. */
interface Load {
  component: object
}

const loads = (): Set<Load> => runtime.part('loads', () => new Set())

export const isLoading = (): boolean => loads().size > 0

/** One `useToolPending`. */
export function createToolPending(): Mountable<{ pending: boolean }> {
  const component = {}
  let isMounted = false
  let isPending = false
  let load: Load | undefined

  function report(): void {
    if (isMounted && isPending) {
      loads().add((load ??= { component }))
    } else if (load) {
      loads().delete(load)
      load = undefined
    }
  }

  return {
    update({ pending }) {
      isPending = pending
      report()
    },
    mount() {
      isMounted = typeof document !== 'undefined'
      report()
    },
    unmount() {
      isMounted = false
      report()
    },
  }
}

/**
 * Returns a check for whether there are loads to wait for. It takes them in rounds, since one load
 * can start the next, while two components that poll in turns are never both at rest.
 */
export function watchLoads(): () => boolean {
  const awaited: Load[] = []
  let round: Load[] = []
  const isPolling = ({ component }: Load): boolean =>
    awaited.filter((load) => load.component === component).length >= MAX_LOADS_EACH

  return () => {
    if (round.some((load) => loads().has(load))) return true
    round = [...loads()].filter((load) => !isPolling(load))
    awaited.push(...round)
    return round.length > 0
  }
}
