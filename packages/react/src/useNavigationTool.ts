'use client'
import type { NavigationToolOptions } from '@toolmount/core'
import { createNavigationTool } from '@toolmount/core/binding'
import { useWatched } from './useWatched.js'

/** Offers `open_page`, which takes the agent to one of `pages`. */
export function useNavigationTool(options: NavigationToolOptions): void {
  useWatched(createNavigationTool, options)
}
