import type { NavigationToolOptions } from '@toolmount/core'
import { createNavigationTool } from '@toolmount/core/binding'
import type { MaybeRefOrGetter } from 'vue'
import type { MaybeRefs } from './types.js'
import { useWatched } from './useWatched.js'

type ReactiveNavigationTool = MaybeRefs<Omit<NavigationToolOptions, 'navigate'>> &
  Pick<NavigationToolOptions, 'navigate'>

/** Offers `open_page`, which takes the agent to one of `pages`. */
export function useNavigationTool(options: MaybeRefOrGetter<ReactiveNavigationTool>): void {
  useWatched(createNavigationTool, options)
}
