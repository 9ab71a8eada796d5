// The entry to the code that serves calls, for which no listing waits.
export { AgentSession } from '../flow/AgentSession.js'
export { Departures } from './Departures.js'

// The limit and each feature's agent half take one import from here, for the same reason as in `connect.ts`.
export { parseInput } from '../call/input.js'
export { bytesOf, DisplayObserver, nextTask } from './connect.js'
