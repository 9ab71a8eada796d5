import type { ErrorHandler } from 'hono'
import { HTTPException } from 'hono/http-exception'
import type { ContentfulStatusCode } from 'hono/utils/http-status'

/** A refusal. It is sent as `{ code, error }`, and its message is shown to people and agents. */
export class ApiError extends Error {
  constructor(
    readonly status: ContentfulStatusCode,
    readonly code: string,
    message: string,
  ) {
    super(message)
  }
}

export const crossSite = () =>
  new ApiError(403, 'cross_site', 'Requests from another site are refused.')

/** Gives what Hono's middleware throws, and any bug, the shape of our own refusals. */
export function toApiError(thrown: Error): ApiError {
  if (thrown instanceof ApiError) return thrown
  if (thrown instanceof HTTPException) {
    return thrown.status === 403
      ? crossSite()
      : new ApiError(thrown.status, 'invalid_input', thrown.message)
  }
  return new ApiError(500, 'server_error', 'The server failed. Try again.')
}

export const sendError: ErrorHandler = (thrown, c) => {
  const { status, code, message } = toApiError(thrown)
  if (status === 500) console.error(thrown)
  return c.json({ code, error: message }, status)
}
