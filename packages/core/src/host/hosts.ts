import type { describeTool } from './describeTool.js'

export interface Registration {
  /** The descriptor as JSON. */
  text: string
  controller: AbortController
  accepted?: boolean
  error?: Error
  /** The number of running calls that unregistering would fail. */
  holds: number
}

/** A host brings the code that describes and publishes, so a page with none never loads it. */
export interface AttachedHost {
  describe: typeof describeTool
  /** Makes the host's entry for `name` match its owner, and touches the host only if they differ. */
  publish(name: string): void
  registrations: Map<string, Registration>
  passive?: boolean
}

export const hosts = /* @__PURE__ */ new Set<AttachedHost>()

/** The registrations that a host has yet to answer. */
export const unanswered = /* @__PURE__ */ new Set<Registration>()
