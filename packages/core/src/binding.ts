// What a binding for a framework is built on. It is a promise to users, like the main entry.
export { createOwnedAgent } from './agent/Agent.js'
export { createConfirmation } from './confirm/createConfirmation.js'
export { createToolContext } from './context/createToolContext.js'
export { optionKinds } from './definition/optionKinds.js'
export { createDraft } from './draft/createDraft.js'
export { changedFields } from './draft/changedFields.js'
export { createToolForm } from './form/ToolForm.js'
export { noticeHost } from './host/detectHost.js'
export { createListTool } from './list/createListTool.js'
export { createMcpTools } from './mcp/createMcpTools.js'
export { createNavigationTool } from './navigation/createNavigationTool.js'
export { reportHeldRenders } from './page/heldRenders.js'
export { createToolPending } from './page/createToolPending.js'
export { buildSchema, isStandard as isStandardSchema } from './schema/buildSchema.js'
export { activityStore } from './status/activityStore.js'
export { availableToolsStore } from './status/availableToolsStore.js'
export { statusStore } from './status/statusStore.js'
export { createTool, createToolList } from './tool/create.js'
export {
  attachScope,
  createDetachedScope,
  createProvider,
  createScope,
  getRegistry,
} from './tool/scopes.js'

export type {
  CrashWatcher,
  Mountable,
  Owner,
  Reads,
  RenderWatcher,
  RouterWatcher,
  Scope,
} from './definition/binding.js'
export type { Store } from './shared/types.js'

// The parts of the options, from which a binding types its own hooks.
export type {
  AnyTool,
  EffectOptions,
  Guards,
  Handlers,
  Lifetime,
  ResultOf,
  ToolIdentity,
} from './definition/tool.js'
export type { CommitHandlers, FieldOf, PathOf, PrepareOptions } from './draft/types.js'
export type {
  AnyFormOptions,
  DeclarativeMode,
  FormSettings,
  FormToolOptions,
  SubmitHandler,
  ToolFormAttributes,
  ToolParamAttributes,
} from './form/types.js'
export type {
  ActionHandlers,
  AnyList,
  ListSettings,
  OpenHandlers,
  RowNames,
  RowToolSettings,
} from './list/types.js'
export type { InputOf, OutputOf } from './schema/types.js'
