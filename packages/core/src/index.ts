export { browserConfirm, dialogConfirm } from './confirm/confirmers.js'
export { defineTool } from './defineTool.js'
export { onToolActivation, type ToolActivation } from './form/onToolActivation.js'
export { toolMetrics } from './journal/toolMetrics.js'
export { lintTools } from './lint/lintTools.js'
export { createRegistry } from './registry.js'
export { diagnoseWebMCP } from './rollout/diagnoseWebMCP.js'
export { installOriginTrial } from './rollout/installOriginTrial.js'
export { ToolError } from './ToolError.js'

export type { ToolContextOptions } from './context/PageContext.js'
export type { AvailableToolsOptions } from './host/availableToolsStore.js'
export type { AvailableTool } from './host/toAvailableTool.js'
export type { ToolDescriptor } from './host/describeTool.js'
export type { ProviderOptions, ScopeOptions } from './declare/scope.js'
export type { ToolProgress, ToolStatus } from './declare/statusStore.js'
export type { DialogOptions } from './dialog/showDialog.js'
export type { DraftHandle, DraftOptions } from './draft/types.js'
export type { FormValues, SubmitContext, ToolFormHandle, ToolFormOptions } from './form/types.js'
export type { ToolMetrics } from './journal/toolMetrics.js'
export type { CallEvent, JournalEvent } from './journal/types.js'
export type { LintFinding, LintOptions, LintRule } from './lint/lintTools.js'
export type { Registry, RegistryOptions } from './registry.js'
export type { WebMCPDiagnosis, WebMCPProblem } from './rollout/diagnoseWebMCP.js'
export type { JsonSchema, Schema } from './schema/types.js'
export type {
  Confirmation,
  Confirmer,
  ConfirmRequest,
  Effect,
  ExecuteContext,
  Failure,
  FailureCode,
  Issue,
  Outcome,
  RateLimit,
  Tool,
  ToolAnnotations,
} from './types.js'
