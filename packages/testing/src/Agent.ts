import type { ConfirmRequest, ToolDescriptor } from '@toolmount/core'

/** The words of a confirmation. */
export type ShownRequest = Omit<ConfirmRequest, 'callId' | 'tool'>

/** A scripted agent, and the person who answers its confirmations. */
export interface Agent {
  /** The tools as an agent is shown them, sorted by name. */
  list(): Promise<ToolDescriptor[]>
  /** Waits until a tool is listed, as when its page is still loading. Default: 3 000 ms. */
  waitFor(name: string, options?: { timeoutMs?: number }): Promise<void>
  /** Resolves with the parsed result, failures included. Rejects if no such tool is listed. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- it is JSON, as from `JSON.parse`
  call<Result = any>(name: string, input?: unknown, options?: CallOptions): Promise<Result>
  /** Waits for the open confirmation request. Rejects if no call is going to open one. */
  confirmation(): Promise<ShownRequest>
  /** Waits for the request, and approves it. */
  approve(): Promise<void>
  /** Waits for the request, and declines it. */
  decline(): Promise<void>
}

export const WAIT_FOR_TOOL_MS = 3000

/** How long `confirmation()` waits when no call is under way, like Testing Library's `findBy`. */
export const WAIT_FOR_CALL_MS = 1000

export interface CallOptions {
  /** Cancels the call, as an agent does when it gives up. */
  signal?: AbortSignal
}
