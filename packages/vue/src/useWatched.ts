import type { Mountable, Owner } from '@toolmount/core/binding'
import { owningComponent } from './owner.js'
import { withRouter } from './trackNavigations.js'
import { useMounted } from './useMounted.js'

/** `useMounted` for tools that report on the page. They wait for the router with no plugin too. */
export function useWatched<Options>(
  create: (owner: Owner) => Mountable<Options>,
  options: unknown,
): void {
  // A tree that Vue's `render` mounted has no app.
  const app = owningComponent()?.appContext.app
  useMounted(
    (owner) => create(app ? { ...owner, watchRender: withRouter(app, owner.watchRender!) } : owner),
    options,
  )
}
