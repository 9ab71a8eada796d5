// For the test agent and the inspector, which pin this package's exact version. It may change in
// any release.
export { AgentConnection, throughJson } from './agent/AgentConnection.js'
export { overrideConfirmer } from './confirm/confirmerOf.js'
export { revealHidden } from './dialog/revealHidden.js'
export type { ListSize } from './host/listLimit.js'
export type { HostedTool } from './host/ModelContext.js'
export {
  DocumentView,
  type CallState,
  type ListState,
  type ToolState,
} from './inspect/DocumentView.js'
export { enterTestMode, forgetCalls, measureList, type TestMode } from './inspect/testMode.js'
export type { Absence } from './inspect/whyUnlisted.js'
export { MetricsTally } from './journal/MetricsTally.js'
export { openJournal, saveJournal } from './journal/savedJournal.js'
export type { SavedCall, SavedEvent, SavedJournal } from './journal/savedJournal.js'
export type { ListedTool } from './limit/fixedTools.js'
export { withDefaults } from './limit/limitToolList.js'
export { areRendersHeld } from './page/heldRenders.js'
export { yieldToRender } from './page/wait.js'
export { waitForHosts } from './page/PageWatch.js'
export { loadValidator } from './schema/validate.js'
export { isRecord } from './shared/values.js'
