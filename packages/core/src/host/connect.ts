// The entry to all that only an agent needs: describing tools, publishing them and the call flow.
export { adapt } from './adapt.js'
export { attachHost } from './attachHost.js'
export { whenRegistered } from './whenRegistered.js'
