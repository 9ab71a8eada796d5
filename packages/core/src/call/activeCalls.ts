import type { Call } from './Call.js'

/** The unanswered calls, by tool name. */
export const activeCalls = /* @__PURE__ */ new Map<string, Set<Call>>()
