// What both entries export: it needs no DOM and no Playwright.
export { lintTools } from '@toolmount/core'
export { toEvalCases } from './evals/toEvalCases.js'
export { toEvalTools } from './evals/toEvalTools.js'
export { replay } from './replay/replay.js'
export { ReplayError } from './replay/ReplayError.js'

export type { LintFinding, LintOptions, LintRule } from '@toolmount/core'
export type { SavedJournal } from '@toolmount/core/internal'
export type { Agent, CallOptions, ShownRequest } from './Agent.js'
export type { LimitOptions } from './LimitCheck.js'
export type { EvalCase } from './evals/toEvalCases.js'
export type { EvalTools } from './evals/toEvalTools.js'
export type { ReplayedCall, ReplayOptions } from './replay/replay.js'
