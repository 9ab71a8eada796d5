import type { Declaration } from '../declare/Declaration.js'
import type { AnyTool, Effect } from '../types.js'

/** What a host passes as the second argument of `execute`. */
export interface Caller {
  signal?: AbortSignal
  requestUserInteraction?(ask: () => Promise<unknown>): Promise<unknown>
}

/** What is fixed at the moment a call comes in. */
export interface Arrival {
  /** Grows with each call. */
  serial: number
  name: string
  input: unknown
  caller?: Caller
  declaration?: Declaration
  life?: number
  arrivedAt: number
  /** The person pressed the app's own button. */
  byPerson?: true
}

let serial = 0

export const lastSerial = (): number => serial

export const effectOf = (tool?: AnyTool): Effect =>
  tool?.effect ?? (tool?.annotations?.readOnlyHint ? 'read' : 'draft')

export const arrive = (
  name: string,
  declaration?: Declaration,
  input?: unknown,
  caller?: Caller,
): Arrival => ({
  serial: ++serial,
  name,
  input,
  caller,
  declaration,
  life: declaration?.life,
  arrivedAt: Date.now(),
})
