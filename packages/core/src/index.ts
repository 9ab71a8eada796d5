export { createPageAgent } from './agent/Agent.js'
export { defineTool } from './definition/defineTool.js'
export { browserConfirm, dialogConfirm } from './dialog/confirmers.js'
export { fromTanStackForm } from './draft/fromTanStackForm.js'
export { onToolActivation } from './form/onToolActivation.js'
export { toolMetrics } from './journal/toolMetrics.js'
export { limitToolList } from './limit/limitToolList.js'
export { lintTools } from './lint/lintTools.js'
export { fromTanStackTable } from './list/fromTanStackTable.js'
export { diagnoseWebMCP } from './rollout/diagnoseWebMCP.js'
export { installOriginTrial } from './rollout/installOriginTrial.js'
export { ToolError } from './shared/ToolError.js'
export { createRegistry } from './tool/registry.js'

export type { PageAgent, PageAgentOptions, PageTool } from './agent/types.js'
export type { ConfirmationHandle } from './confirm/createConfirmation.js'
export type { ToolContextOptions } from './context/createToolContext.js'
export type { CallInfo, Registry, RegistryOptions } from './definition/registry.js'
export type { ProviderOptions, ScopeOptions } from './definition/scope.js'
export type {
  Confirmation,
  Confirmer,
  ConfirmRequest,
  ExecuteContext,
  RateLimit,
  RequestChange,
  Tool,
  ToolAnnotations,
  ToolDescriptor,
} from './definition/tool.js'
export type { DialogOptions } from './dialog/showDialog.js'
export type {
  Choice,
  ChoiceSource,
  DraftHandle,
  DraftModel,
  DraftOptions,
  ModelEvent,
} from './draft/types.js'
export type { FormValues, SubmitContext, ToolFormHandle, ToolFormOptions } from './form/types.js'
export type { ToolActivation } from './host/followActivations.js'
export type { AvailableTool } from './host/toAvailableTool.js'
export type { ToolMetrics } from './journal/MetricsTally.js'
export type { CallEvent, JournalEvent } from './journal/types.js'
export type { FieldChange } from './ledger/Ledger.js'
export type { ToolListLimits } from './limit/limitToolList.js'
export type { LintFinding, LintOptions, LintRule } from './lint/lintTools.js'
export type {
  ListAction,
  ListModel,
  ListOpen,
  ListQuery,
  ListSort,
  ListState,
  ListToolOptions,
} from './list/types.js'
export type { McpClient, McpToolEntry, McpToolsOptions } from './mcp/types.js'
export type { NavigationPage, NavigationToolOptions } from './navigation/createNavigationTool.js'
export type { WebMCPDiagnosis, WebMCPProblem } from './rollout/diagnoseWebMCP.js'
export type { JsonSchema, Schema } from './schema/types.js'
export type { Effect, Failure, FailureCode, Issue, Outcome, ToolProgress } from './shared/types.js'
export type { AvailableToolsOptions } from './status/availableToolsStore.js'
export type { ToolStatus } from './status/statusStore.js'
