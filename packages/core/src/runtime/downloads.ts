import { runtime } from './runtime.js'
import type { Download } from './types.js'

/** The features' code that is on its way. Their tools will be listed when it has arrived. */
export const downloads = /* @__PURE__ */ runtime.part('downloads', () => new Set<Download>())
