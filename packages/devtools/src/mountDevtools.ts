import type { Registry } from '@toolmount/core'
import { Inspector, type Tab } from './Inspector.js'
import { createPanel } from './panel/createPanel.js'

export interface DevtoolsOptions {
  /** Shows only this registry's tools and calls. Default: all of the document's. */
  registry?: Registry
  /** Starts open, at this tab. Default: closed. */
  open?: Tab
}

/** Adds the inspector to the page, and returns a function that removes it. */
export function mountDevtools({ registry, open }: DevtoolsOptions = {}): () => void {
  if (typeof document === 'undefined') return () => {}
  const inspector = new Inspector(registry)
  if (open) inspector.go({ open: true, tab: open })
  const removePanel = createPanel(inspector)
  return () => {
    removePanel()
    inspector.dispose()
  }
}
