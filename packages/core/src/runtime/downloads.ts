import { runtime } from './runtime.js'
import type { Download } from './types.js'

/** The features' code that is on its way. Their tools will be listed when it has arrived. */
export const downloads = /* @__PURE__ */ runtime.part('downloads', () => new Set<Download>())

/** Whether any tool has yet to reach a host, or to leave it. */
export const areHostsSettling = (): boolean => [...runtime.hosts].some((host) => host.isSettling())
