'use client'
import { noticeHost, reportHeldRenders, type Mountable, type Owner } from '@toolmount/core/binding'
import { useContext, useEffect, useLayoutEffect, useState } from 'react'
import { ScopeContext } from './contexts.js'
import { isInAct } from './isInAct.js'

if (process.env.NODE_ENV !== 'production') reportHeldRenders(isInAct)

/**
 * A layout effect runs with the commit, and is undone while `<Activity>` or `<Suspense>` hides the
 * component. React 18 warns of it on the server, where neither kind runs.
 */
export const useCommitEffect = typeof document === 'undefined' ? useEffect : useLayoutEffect

/** Makes one inert core object, and gives it the options of each committed render. */
export function useMounted<Options, Instance extends Mountable<Options>>(
  create: (owner: Owner) => Instance,
  options: Options,
): Instance {
  const scope = useContext(ScopeContext)
  const [instance] = useState(() => create({ scope }))
  useCommitEffect(() => {
    instance.update(options)
    noticeHost()
  })
  useCommitEffect(() => {
    instance.mount()
    return () => instance.unmount()
  }, [instance])
  return instance
}
