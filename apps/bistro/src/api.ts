import { createClient } from '@toolmount/api/client'
import { ToolError } from '@toolmount/vue'

export const request = createClient('bistro', ToolError)

/** Starts a guest session, unless this browser still has one. */
export const ensureSession = (signal?: AbortSignal) => request('/session', { body: {}, signal })

/**
 * Sends an order or a booking. Toolmount's key lasts as long as the page; keeping it until the
 * server has answered makes a retry safe after a reload too.
 */
export async function sendOnce<Result>(
  path: string,
  body: object,
  { signal, idempotencyKey }: { signal: AbortSignal; idempotencyKey: string },
) {
  await ensureSession(signal)
  const unanswered = `bistro.unanswered:${path}:${JSON.stringify(body)}`
  const key = sessionStorage.getItem(unanswered) ?? idempotencyKey
  sessionStorage.setItem(unanswered, key)
  const result = await request<Result>(path, { body, signal, idempotencyKey: key })
  sessionStorage.removeItem(unanswered)
  return result
}
