// For the packages that attach as a host. Apart from `internal`, because some bundlers load up
// front whatever a module that the bindings import re-exports. It may change in any release.
export { activeCalls } from './call/activeCalls.js'
export { effectOf } from './call/arrival.js'
export { names } from './declare/names.js'
export { declarations, flushAll } from './declare/reconcile.js'
export { attachHost, type Host, type HostedTool } from './host/attachHost.js'
export { browserHost } from './host/detectHost.js'
export { hosts } from './host/hosts.js'
export { journal } from './journal/record.js'
export { waitForHosts } from './render/waitForPage.js'
export { callChanges, pageChanges } from './shared/changes.js'
export { revealHidden } from './dialog/revealHidden.js'
export type { Call } from './call/Call.js'
