// Runs in the pages, so it imports nothing from the server.

export interface RequestOptions {
  method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'
  body?: unknown
  signal?: AbortSignal
  idempotencyKey?: string
}

/**
 * Makes the function with which a site's pages call the API. Pass Toolmount's `ToolError` as
 * `Failure`, and a refusal reaches an agent with the server's own code and sentence.
 */
export function createClient(site: string, Failure: new (code: string, message: string) => Error) {
  return async function request<Result>(path: string, options: RequestOptions = {}) {
    const { body, method = body === undefined ? 'GET' : 'POST', signal, idempotencyKey } = options
    let response: Response, answer: unknown
    try {
      response = await fetch(`/api/${site}${path}`, {
        method,
        signal,
        body: JSON.stringify(body),
        headers: {
          'Content-Type': 'application/json',
          ...(idempotencyKey && { 'Idempotency-Key': idempotencyKey }),
        },
      })
      // A proxy's error page is not JSON, and says as little about the outcome as no reply.
      answer = await response.json()
    } catch {
      // Giving up on a commit does not undo it.
      if (!idempotencyKey) signal?.throwIfAborted()
      throw idempotencyKey
        ? new Failure(
            'outcome_unknown',
            'No reply came from the server, so this may or may not have gone through. Send it again unchanged: it will not happen twice.',
          )
        : new Failure('network', 'The server cannot be reached. Check the connection and retry.')
    }
    if (response.ok) return answer as Result
    const { code = 'server_error', error = `The server answered ${response.status}.` } =
      answer as Record<string, string | undefined>
    throw new Failure(code, error)
  }
}
