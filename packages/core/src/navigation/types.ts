import type { Presence } from '../definition/tool.js'

export interface NavigationPage {
  /** A pattern as in `route`, such as `/tickets/:id`. */
  path: string
  description: string
}

export interface NavigationToolOptions extends Presence {
  /** The pages that the agent is shown, and the only ones that it may ask for. */
  pages: readonly NavigationPage[]
  /** Hands the router a path, with any query and hash. */
  navigate(path: string): unknown
  /** Default: `open_page`. */
  name?: string
  /** Takes the place of the first sentence. The list of pages follows it. */
  description?: string
}
