'use client'
import type { ProviderOptions } from '@toolmount/core'
import type { Mountable } from '@toolmount/core/binding'

/** The public part of TanStack Router that is used here. */
export interface TanStackRouter {
  state?: { status?: string }
  subscribe(event: 'onBeforeNavigate' | 'onLoad' | 'onResolved', listener: () => void): () => void
}

/**
 * TanStack Router's `useLocation` gives the next page while the last is still on screen. This
 * keeps the provider at the location on screen until that page has loaded.
 */
export function holdLocation(
  provider: Mountable<ProviderOptions>,
  findRouter: () => TanStackRouter | undefined,
): Mountable<ProviderOptions> {
  let latest: ProviderOptions = {}
  let held: string | undefined
  let stops: (() => void)[] = []

  const apply = (): void => provider.update({ ...latest, location: held ?? latest.location })
  function release(): void {
    held = undefined
    apply()
  }

  return {
    update(options) {
      latest = options
      apply()
    },
    mount() {
      provider.mount()
      const router = findRouter()
      if (!router) return
      stops = [
        router.subscribe('onBeforeNavigate', () => (held ??= latest.location)),
        router.subscribe('onLoad', release),
        router.subscribe('onResolved', release),
      ]
    },
    unmount() {
      stops.forEach((stop) => stop())
      held = undefined
      provider.unmount()
    },
  }
}
