import {
  Declaration,
  type DeclarationHooks,
  type Mountable,
  type Scope,
} from '@toolmount/core/internal'
import { isOwnerKnown, nearestScope, owningComponent } from './owner.js'
import { watchLoading } from './watchLoading.js'
import { watchOptions } from './watchOptions.js'
import { watchReads } from './watchReads.js'
import { whileShown } from './whileShown.js'

type Declare = (hooks?: DeclarationHooks) => Declaration

/** Makes one inert core object, keeps its options current, and mounts it with the component. */
export function useMounted<Options, Instance extends Mountable<Options>>(
  create: (declare: Declare, scope: Scope | undefined) => Instance,
  options: unknown,
): Instance {
  const scope = nearestScope()
  const root = owningComponent()?.root
  // Each declaration can watch its own app, which makes the plugin optional.
  const watchRender = root && watchLoading(() => root.subTree)
  const instance = create(
    (hooks) => Object.assign(new Declaration(scope, hooks), { watchRender, watchReads }),
    scope,
  )
  watchOptions<Options>(options, (plain) => instance.update(plain))
  if (isOwnerKnown()) whileShown(instance)
  else if (process.env.NODE_ENV !== 'production') {
    console.warn(
      '[toolmount] A tool is not listed, because this version of Vue does not show which component or scope owns it. Update Toolmount.',
    )
  }
  return instance
}
