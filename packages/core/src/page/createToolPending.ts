import type { Mountable } from '../definition/binding.js'
import { shownLoaders, type Loader } from './loading.js'

/** One `useToolPending`. */
export function createToolPending(): Mountable<{ pending: boolean }> {
  const loader: Loader = {}
  return {
    update({ pending }) {
      loader.load = pending ? (loader.load ?? { loader }) : undefined
    },
    mount() {
      if (typeof document !== 'undefined') shownLoaders().add(loader)
    },
    unmount: () => void shownLoaders().delete(loader),
  }
}
