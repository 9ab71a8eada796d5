import { unref } from '../shared/toJson.js'
import { isResponse, throwIfFailed } from './throwIfFailed.js'

const BODY_MS = 5000
/** A page of HTML is not meant for the agent, and a stream of events has no end. */
const READABLE = /[/+]json\b|^text\/(?!html|event-stream)|^$/i

/** The request succeeded, so a body that cannot be read is said to be missing, and is no failure. */
async function readBody(response: Response): Promise<unknown> {
  const type = response.headers.get('content-type') ?? ''
  const unread = { ok: true, note: `The response's body${type && ` (${type})`} was not read.` }
  if (!READABLE.test(type)) return unread
  let timer: ReturnType<typeof setTimeout> | undefined
  try {
    // A copy, since a retry that joined the run is given the same response.
    const text = await Promise.race([
      response.clone().text(),
      new Promise<never>((_, reject) => (timer = setTimeout(reject, BODY_MS))),
    ])
    if (!text) return undefined
    return /json/i.test(type) ? JSON.parse(text) : text
  } catch {
    return unread
  } finally {
    clearTimeout(timer)
  }
}

/** What a returned value stands for: a ref for its value, and a `Response` for its body. */
export function readResult(returned: unknown, isCommit: boolean): unknown {
  const value = throwIfFailed(unref(returned), isCommit)
  return isResponse(value) ? readBody(value) : value
}
