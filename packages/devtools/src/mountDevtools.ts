import type { Registry } from '@toolmount/core'
import { Inspector } from './Inspector.js'
import { createPanel } from './panel/createPanel.js'

export interface DevtoolsOptions {
  /** Shows only this registry's tools and calls. Default: all of the document's. */
  registry?: Registry
}

/** Adds the inspector to the page, closed, and returns a function that removes it. */
export function mountDevtools({ registry }: DevtoolsOptions = {}): () => void {
  if (typeof document === 'undefined') return () => {}
  const inspector = new Inspector(registry)
  const removePanel = createPanel(inspector)
  return () => {
    removePanel()
    inspector.dispose()
  }
}
