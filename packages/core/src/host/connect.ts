// The entry to the code that lists the tools for a host. `callFlow.ts` follows it.
export { adapt } from './adapt.js'
export { attachHost, whenRegistered } from './attachHost.js'

// A bundler such as esbuild makes a chunk for each set of importers. These give what the app, the
// call flow and the limit share with this code one set, and so one file.
export { DisplayObserver } from '../page/display.js'
export { nextTask } from '../page/clock.js'
export { mountedProviders } from '../page/Provider.js'
export { ToolError } from '../shared/ToolError.js'
export { bytesOf } from './ListMeter.js'
