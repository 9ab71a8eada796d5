import type { PageWatch } from '../page/PageWatch.js'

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
  /** How long it waits for an answer. One that comes later has reached nobody. */
  readonly patienceMs: number
  /** The part of the URL that must not change before a confirmed call starts. */
  watchedUrl(): string
  /** Runs as the handler of the call with this id starts, if that may change the page. */
  watchPage?(callId: string): PageWatch
  /** The answer to the call with this id will describe the page as it is now. */
  showPage?(callId: string): void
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
