'use client'
import type { NavigationToolOptions } from '@toolmount/core'
import { createNavigationTool } from '@toolmount/core/binding'
import { useMounted } from './useMounted.js'

/** Offers `open_page`, which takes the agent to one of `pages`. */
export function useNavigationTool(options: NavigationToolOptions): void {
  useMounted(createNavigationTool, options)
}
