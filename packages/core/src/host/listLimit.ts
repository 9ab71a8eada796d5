// All that the rest of the core knows of `limitToolList`, whose code comes only with apps that call it.
import { runtime } from '../runtime/runtime.js'
import type { Host } from './attachHost.js'
import type { ModelContext } from './ModelContext.js'

/** What hosts are reported to limit. */
export interface ListSize {
  /** The tasks in which the list is touched, after the first listing. */
  changes: number
  tools: number
  /** Of the descriptors, as JSON in UTF-8. */
  bytes: number
}

/** The browser's list, under a limit. */
export interface ListUnderLimit {
  /** The limit that brought in the fixed tools. */
  readonly fixedBy?: keyof ListSize
  /** Returns what to offer the tools to. The count goes on when one host replaces another. */
  moveTo(host: Host): Host
  /** Looks at the tools and the limits again, in a later task. */
  update(): void
  /** For code in the page: the same host, with the page's own tools in place of the fixed ones. */
  unfold(context: ModelContext): ModelContext
}

interface ListLimit {
  limits?: ListSize
  /** Set once the page has had a host. */
  list?: ListUnderLimit
  decorate?(host: Host): Promise<Host>
}

export const listLimit = /* @__PURE__ */ runtime.part('listLimit', (): ListLimit => ({}))
