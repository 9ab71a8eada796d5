// The entry to all that only an agent needs: describing tools, publishing them and the call flow.
export { adapt } from './adapt.js'
export { attachHost } from './attachHost.js'
export { whenRegistered } from './whenRegistered.js'

// Each feature's agent half takes one import from here, as does the limit. A bundler that makes a
// chunk for each set of importers, as esbuild does, then keeps what they all share in one file.
export { parseInput } from '../call/parseInput.js'
export { DisplayObserver } from '../page/DisplayObserver.js'
export { nextTask } from '../page/nextTask.js'
export { bytesOf } from './ListMeter.js'
