import { noticeHost, type Mountable, type Owner } from '@toolmount/core/binding'
import { onUpdated } from 'vue'
import { isOwnerKnown, nearestScope, owningComponent } from './owner.js'
import { watchCrash } from './watchCrash.js'
import { watchLoading } from './watchLoading.js'
import { watchOptions } from './watchOptions.js'
import { watchReads } from './watchReads.js'
import { whileShown } from './whileShown.js'

/** Makes one inert core object, keeps its options current, and mounts it with the component. */
export function useMounted<Options, Instance extends Mountable<Options>>(
  create: (owner: Owner) => Instance,
  options: unknown,
): Instance {
  const scope = nearestScope()
  const component = owningComponent()
  const root = component?.root
  // Each declaration can watch its own app, which makes the plugin optional.
  const watchRender = root && watchLoading(() => root.subTree)
  const instance = create({
    scope,
    watchRender,
    watchCrash: component && watchCrash(component),
    watchReads,
  })
  watchOptions<Options>(options, (plain) => instance.update(plain))
  if (component) onUpdated(noticeHost)
  if (isOwnerKnown()) whileShown(instance)
  else if (process.env.NODE_ENV !== 'production') {
    console.warn(
      '[toolmount] A tool is not listed, because this version of Vue does not show which component or scope owns it. Update Toolmount.',
    )
  }
  return instance
}
