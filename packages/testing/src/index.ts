export { lintTools } from '@toolmount/core'
export { createTestAgent } from './agent/createTestAgent.js'

export type { LintFinding, LintOptions, LintRule } from '@toolmount/core'
export type { SavedCall, SavedJournal } from '@toolmount/core/internal/host'
export type { Agent, CallOptions } from './Agent.js'
export type { TestAgent, TestAgentOptions } from './agent/createTestAgent.js'
