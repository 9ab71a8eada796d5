import type { Owner } from '../definition/binding.js'
import type { Registry, RegistryOptions } from '../definition/registry.js'
import type { ProviderOptions, ScopeOptions } from '../definition/scope.js'
import type { AnyTool, ToolDescriptor } from '../definition/tool.js'
import type { JournalEvent } from '../journal/types.js'
import type { BuiltSchema } from '../schema/types.js'

/** A registry as the core sees it. Every `Registry` is one. */
export interface RegistryState extends Registry {
  readonly options: RegistryOptions
  history: readonly JournalEvent[]
}

/** A scope as the core sees it. Declarations read it; it knows none of them. */
export interface ScopeState {
  readonly parent?: ScopeState
  readonly depth: number
  readonly options: ScopeOptions & ProviderOptions
  /** How often it has been switched off or reset, for a draft that was hidden at the time. */
  readonly resets: number
}

/** Where a declaration stands: the sum of its own options and every scope above it. */
export interface Placement {
  registry: RegistryState
  location: string
  params: Record<string, string>
  exposedTo?: readonly string[]
  /** The outermost scope that is switched off, or whose route does not match. */
  closedBy?: 'scope' | 'route'
  /** A provider above it has `agents` off. It is still live, for the person's sake. */
  barsAgents: boolean
  /** The `resetKey`s, as text. */
  resetKeys: string
  /** The parameters of each route on the way, as text. */
  routeParams: string
  /** The sum of the scopes' `resets`. */
  resets: number
}

/** Why a tool is out of sight: an element is not displayed, or a modal scope lies above it. */
export type Obscured = 'hidden' | 'covered'

export interface Description {
  descriptor: ToolDescriptor
  /** The descriptor as JSON. A host is told only when this changes. */
  text: string
  /** What the descriptor was made from, as JSON. */
  origin: string
  /** The schemas behind the descriptor, which calls validate against. */
  input: BuiltSchema
  output?: BuiltSchema
}

/** Code that is fetched only for a page with a host. */
export interface Download {
  /** Set once it has loaded. */
  readonly code: unknown
  /** Why it failed to load. */
  readonly error: Error | undefined
  /** Fetches it now, or as soon as the page has a host. */
  request(): void
}

/** How drafts and forms extend a plain tool. The call flow names its two types. */
export interface Extension<Call = never, Input = unknown> {
  /** What serves an agent's calls. No host is shown the tool until it has loaded. */
  agentHalf?: Download
  /** Takes the place of the call flow's step of repair and validation. It writes no value. */
  readInput?(call: Call): Promise<Input>
  /** The success to answer with in place of a refusal, if the call's work has been done already. */
  answerInstead?(call: Call): object | undefined
  /** The account or record has changed or gone, so what was kept for it must go too. */
  onReset?(): void
  /** What its handler does goes with the record, so a success must not outlast that. */
  isUndoneByReset?: boolean
  /** Runs after each refresh. */
  onRefresh?(): void
  /** It is shown, and holds an edit of the person's that leaving the page would lose. */
  hasUnsentEdit?(): boolean
}

/** One tool as one component hands it over. */
export interface ToolSource {
  /** From the latest committed render. */
  readonly tool: AnyTool
  readonly owner: Omit<Owner, 'scope'> & { scope: ScopeState }
  /** The order of mounting, or 0 while unmounted. */
  readonly mountedAt: number
  /** For a feature that serves only agents, and so need not place its tools itself. */
  readonly extension?: Extension
  /** Absent until the document's tools are placed. */
  declaration?: DeclaredTool
}

/** A tool and what follows from its options. Only the `Declaration` behind it changes it. */
export interface DeclaredTool extends Omit<ToolSource, 'declaration'> {
  readonly source: ToolSource
  readonly extension: Extension
  /** Known from the first refresh on. */
  readonly placement: Placement
  /** The location at which it was last mounted. */
  readonly mountPath?: string
  /** Set while the tool is live: mounted, enabled and in an open scope. */
  readonly claimedName?: string
  /** Set while it is out of sight. It stays live, but leaves its name to others. */
  readonly obscured?: Obscured
  /** Set while the tool is live and sound, and there is a host to show it to. */
  readonly description?: Description
  readonly error?: Error
  /** Grows when the tool comes, goes or is reset. A call belongs to the one in which it arrived. */
  readonly generation: number
}

/** A host brings the code that describes and publishes, so a page with none never loads it. */
export interface AttachedHost {
  describe(tool: AnyTool, exposedTo?: readonly string[], last?: Description): Description
  readonly visibility: {
    /** Whether the tool is out of sight. Its elements are watched from now on. */
    of(tool: DeclaredTool): Obscured | undefined
    /** Looks at the page, and refreshes the tools that have come into sight or left it. */
    check(): void
    /** The elements on which tools and modal scopes depend. */
    elements(): Iterable<Element | null>
  }
  /** Makes the host's entry for `name` match its owner, and touches the host only if they differ. */
  publish(name: string): void
  /** What the host has answered to the tool's registration. */
  answerFor(name: string): { accepted?: boolean; error?: Error } | undefined
  /** It has yet to answer a registration, or to be shown a tool whose code is on its way. */
  isSettling(): boolean
  /** Forgets the tools that are leaving, and what its agent has seen and has yet to hear, as a new document would. */
  forgetAgent(): void
  /** It only looks on, so it does not make a tool's status `supported`. */
  passive?: boolean
}
