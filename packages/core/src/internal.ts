// For Toolmount's own packages, which pin this one's exact version. It may change in any release.
export type { Reads } from './confirm/Reads.js'
export { PageContext } from './context/PageContext.js'
export { Declaration, type DeclarationHooks, type Mountable } from './declare/Declaration.js'
export { DeclarationList } from './declare/DeclarationList.js'
export { createScope, updateScope, type Scope } from './declare/scope.js'
export { statusStore } from './declare/statusStore.js'
export { Draft } from './draft/Draft.js'
export type { CommitHandlers, DraftState, PrepareOptions } from './draft/types.js'
export { ToolForm } from './form/ToolForm.js'
export type {
  AnyFormOptions,
  DeclarativeMode,
  FormSettings,
  FormToolOptions,
  SubmitHandler,
  ToolFormAttributes,
  ToolParamAttributes,
} from './form/types.js'
export { availableToolsStore } from './host/availableToolsStore.js'
export { activityStore } from './journal/activityStore.js'
export { defaultRegistry, type RegistryState } from './registry.js'
export { Provider, type RenderWatcher } from './render/providers.js'
export { buildSchema, isStandard } from './schema/buildSchema.js'
export type { OutputOf } from './schema/types.js'
export { actScope } from './shared/actScope.js'
export type { Store } from './shared/Store.js'
export type {
  AnyTool,
  EffectOptions,
  Guards,
  Handler,
  Presence,
  ResultOf,
  ToolIdentity,
} from './types.js'
