// The entry to the code that serves calls, for which no listing waits.
export { AgentSession } from '../flow/AgentSession.js'
export { Departures } from './Departures.js'

// Each feature's agent half takes one import from here, for the same reason as in `connect.ts`.
export { parseInput } from '../call/input.js'
export { DisplayObserver } from './connect.js'
