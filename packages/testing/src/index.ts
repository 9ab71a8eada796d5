export * from './anyRunner.js'
export { createTestAgent, type TestAgent, type TestAgentOptions } from './agent/createTestAgent.js'
