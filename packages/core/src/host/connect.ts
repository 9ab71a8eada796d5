// The entry to all that only an agent needs: describing tools, publishing them and the call flow.
export { adapt } from './adapt.js'
export { attachHost, whenRegistered } from './attachHost.js'

// Each feature's agent half takes one import from here, as does the limit. A bundler that makes a
// chunk for each set of importers, as esbuild does, then keeps what they all share in one file.
export { parseInput } from '../call/input.js'
export { DisplayObserver } from '../page/display.js'
export { nextTask } from '../page/wait.js'
export { bytesOf } from './ListMeter.js'
