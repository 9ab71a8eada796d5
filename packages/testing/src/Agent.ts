import type { ConfirmRequest, ToolDescriptor } from '@toolmount/core'

/** A scripted agent, and the person who answers its confirmations. */
export interface Agent {
  /** The tools as an agent is shown them, sorted by name. */
  list(): Promise<ToolDescriptor[]>
  /** Resolves with the parsed result, failures included. Rejects if no such tool is listed. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- it is JSON, as from `JSON.parse`
  call<Result = any>(name: string, input?: unknown, options?: CallOptions): Promise<Result>
  /** Waits for the open confirmation request. Rejects if no call is going to open one. */
  confirmation(): Promise<Omit<ConfirmRequest, 'callId' | 'tool'>>
  /** Waits for the request, and approves it. */
  approve(): Promise<void>
  /** Waits for the request, and declines it. */
  decline(): Promise<void>
}

export interface CallOptions {
  /** Cancels the call, as an agent does when it gives up. */
  signal?: AbortSignal
}
