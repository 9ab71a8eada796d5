'use client'
import type { Mountable, Owner } from '@toolmount/core/binding'
import { useContext } from 'react'
import { RegistryContext } from './contexts.js'
import { watchRootOf } from './internals.js'
import { useMounted } from './useMounted.js'

/** `useMounted` for tools that report on the page. With no provider, they watch it themselves. */
export function useWatched<Options>(
  create: (owner: Owner) => Mountable<Options>,
  options: Options,
): void {
  const hasProvider = !!useContext(RegistryContext)
  useMounted((owner) => {
    if (hasProvider) return create(owner)
    const instance: Mountable<Options> = create({ ...owner, ...watchRootOf(() => instance) })
    return instance
  }, options)
}
