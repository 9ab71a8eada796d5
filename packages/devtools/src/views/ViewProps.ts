import type { Inspector } from '../Inspector.js'

export interface ViewProps {
  inspector: Inspector
  /** The id of the element that has the focus. */
  focused?: string
}
