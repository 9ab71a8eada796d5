// Runs in the pages, so it imports nothing from the server.

export interface RequestOptions {
  method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'
  body?: unknown
  headers?: Record<string, string>
  signal?: AbortSignal
  /** Makes the request a commit, whose answer is `Committed`. */
  idempotencyKey?: string
  timeoutMs?: number
}

/** `replayed`: an earlier request with this key did the work, and this one did nothing new. */
export type Committed<Result> = Result & { replayed: boolean }

/** The answer of `GET /commits/:key`. What is not saved yet may still be on its way. */
export type CommitStatus<Result> = { saved: true; result: Result } | { saved: false }

/** Well under a tool's own time limit, so that the agent gets this client's sentence. */
export const requestTimeoutMs = 10_000

/** Gives nothing if no whole reply came. A proxy's error page, which is not JSON, counts as none. */
async function fetchJson(url: string, options: RequestOptions) {
  const { body, method = body === undefined ? 'GET' : 'POST', signal, idempotencyKey } = options
  const timeout = AbortSignal.timeout(options.timeoutMs ?? requestTimeoutMs)
  try {
    const response = await fetch(url, {
      method,
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
      body: JSON.stringify(body),
      headers: {
        'Content-Type': 'application/json',
        ...(idempotencyKey && { 'Idempotency-Key': idempotencyKey }),
        ...options.headers,
      },
    })
    return { response, answer: (await response.json()) as object }
  } catch {
    return undefined
  }
}

/**
 * Makes the function with which a site's pages call the API. Pass Toolmount's `ToolError` as
 * `Failure`, and a refusal reaches an agent with the server's own code and sentence.
 */
export function createClient(site: string, Failure: new (code: string, message: string) => Error) {
  return async function request<Result>(path: string, options: RequestOptions = {}) {
    const isCommit = Boolean(options.idempotencyKey)
    const reply = await fetchJson(`/api/${site}${path}`, options)

    // Giving up on a commit does not undo it, and a server can fail after it has saved.
    if (isCommit && (!reply || reply.response.status >= 500)) {
      throw new Failure(
        'outcome_unknown',
        'No clear answer came from the server, so this may or may not have gone through. Send it again unchanged: it will not happen twice.',
      )
    }
    if (!reply) {
      options.signal?.throwIfAborted()
      throw new Failure('network', 'The server cannot be reached. Check the connection and retry.')
    }

    const { response, answer } = reply
    if (!response.ok) {
      const { code = 'server_error', error = `The server answered ${response.status}.` } =
        answer as Record<string, string | undefined>
      throw new Failure(code, error)
    }
    if (!isCommit) return answer as Result
    return { ...answer, replayed: response.headers.has('Idempotent-Replayed') } as Result
  }
}
