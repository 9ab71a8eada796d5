import type { PageWatch } from '../page/PageWatch.js'
import type { DeclaredTool } from '../runtime/types.js'
import type { Effect } from '../shared/types.js'

/** What a host passes as the second argument of `execute`. */
export interface Client {
  signal?: AbortSignal
  requestUserInteraction?(ask: () => Promise<unknown>): Promise<unknown>
}

/** An agent or the person, as far as the call itself has to tell them apart. */
export interface Caller {
  readonly byPerson: boolean
  /** Added to the time within which the call must start. */
  readonly extraMs: number
  /** The part of the URL that must not change before a confirmed call starts. */
  watchedUrl(): string
  watchPage?(declaration: DeclaredTool, effect: Effect): PageWatch
}

/** What is fixed at the moment a call comes in. */
export interface Arrival {
  readonly id: string
  /** Grows with each call. */
  readonly serial: number
  readonly name: string
  readonly input: unknown
  readonly at: number
  readonly caller: Caller
  readonly client?: Client
}
