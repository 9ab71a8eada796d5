// What a handler's value or error says: that it worked, that it was refused, or that nobody knows.
import { isError, tagOf, unref } from '../shared/json.js'
import { before } from '../shared/runAt.js'
import { isToolError, ToolError } from '../shared/ToolError.js'
import type { FailureDetails } from '../shared/types.js'
import { isRecord } from '../shared/values.js'

const ERROR_KEY = /^(error|message|code|status|response)$/
const BODY_MS = 5000
/** A page of HTML is not meant for the agent, and a stream of events has no end. */
const READABLE = /[/+]json\b|^text\/(?!html|event-stream)|^$/i

/** By response, since the run and each call that waits for it all need the body. */
const bodies = /* @__PURE__ */ new WeakMap<Response, Promise<unknown>>()

export const outcomeUnknown = (reason: string): ToolError =>
  new ToolError(
    'outcome_unknown',
    `${reason.replace(/[^.!?]$/, '$&.')} It may have taken effect: check before trying again.`,
  )

/** The HTTP status of a response, or of an error from axios, ky or ofetch. */
export function statusOf(value: unknown): number | undefined {
  const { status, statusCode, response } = Object(value)
  return [status, statusCode, response?.status].find(Number.isInteger)
}

/** After a 408 or a 409, the request or an earlier copy of it may still be at work. */
const isRefusalStatus = (status = 0): boolean =>
  status >= 400 && status < 500 && status !== 408 && status !== 409

/** Whether an error says that nothing happened. */
export const isRefusal = (thrown: unknown): boolean =>
  isToolError(thrown) ? thrown.code !== 'outcome_unknown' : isRefusalStatus(statusOf(thrown))

export const describeStatus = (status?: number): string =>
  `The request failed with status ${status}.`

const isResponse = (value: unknown): value is Response => tagOf(value) === 'Response'

const isAxiosResponse = (value: unknown): value is { status: number; data: unknown } =>
  isRecord(value) && !!statusOf(value) && ['config', 'headers', 'data'].every((key) => key in value)

const typeOf = ({ headers }: Response): string => headers.get('content-type') ?? ''

function assertStatus(status: number, isCommit: boolean): void {
  if (status >= 200 && status < 300) return
  const reason = describeStatus(status)
  throw isCommit && !isRefusalStatus(status)
    ? outcomeUnknown(reason)
    : new ToolError('failed', reason)
}

function refuseWebPage(isCommit: boolean): never {
  const reason = 'The server answered with a web page, as it does when the person must sign in.'
  throw isCommit ? outcomeUnknown(reason) : new ToolError('failed', reason)
}

/** The request succeeded, so a body that cannot be read is said to be missing, and is no failure. */
async function readBody(response: Response): Promise<unknown> {
  const type = typeOf(response)
  const unread = { ok: true, note: `The response's body${type && ` (${type})`} was not read.` }
  if (!READABLE.test(type)) return unread
  try {
    // A copy, since `result` and the person's code may read it too.
    const text = await before(Date.now() + BODY_MS, response.clone().text())
    if (!text) return text === '' ? undefined : unread
    return /json/i.test(type) ? JSON.parse(text) : text
  } catch {
    return unread
  }
}

/** What a returned value stands for: a ref for its value, and a response for its body. */
export function readResult(returned: unknown, isCommit: boolean): unknown {
  let value = unref(returned)
  if (isError(value)) throw value
  if (isResponse(value)) {
    if (value.redirected && /html/i.test(typeOf(value))) refuseWebPage(isCommit)
    assertStatus(value.status, isCommit)
    if (!bodies.has(value)) bodies.set(value, readBody(value))
    return bodies.get(value)
  }
  if (isAxiosResponse(value)) {
    assertStatus(value.status, isCommit)
    value = value.data
  }
  // axios and ofetch follow a redirect without a word, and hand over the page as text.
  const isWebPage = typeof value === 'string' && /^\s*<(!doctype html|html)\b/i.test(value)
  return isCommit && isWebPage ? refuseWebPage(isCommit) : value
}

/** `{ ok: false }` counts as a thrown `ToolError`, or as the `Error` that it holds. */
export function throwIfNotOk(value: unknown): void {
  if (!isRecord(value) || value.ok !== false || isResponse(value)) return
  const { code, error, message, reason, issues, retryAfterMs } = value
  if (isError(error)) throw error
  const text = [error, Object(error).message, message, reason].find(isText)
  const name = [code, Object(error).code].find(isText)
  const details = { issues, retryAfterMs } as FailureDetails
  throw new ToolError(name ?? 'failed', text ?? 'The tool failed.', details)
}

const isText = (value: unknown): value is string => !!value && typeof value === 'string'

/** Supabase, openapi-fetch and many a server action return their error, and throw nothing. */
function throwIfHoldsError(value: unknown): void {
  if (!isRecord(value)) return
  const { success, error, message, data } = value
  const hasData = 'data' in value ? !!data : Object.keys(value).some((key) => !ERROR_KEY.test(key))
  if (success !== false && (!error || hasData)) return
  const text = [error, Object(error).message, message].find(isText) ?? 'The tool failed.'
  throw Object.assign(new Error(text), { status: statusOf(value) ?? statusOf(error) })
}

/** Passes on what a handler returned, unless that stands for a failure. */
export function throwIfFailed(returned: unknown, isCommit: boolean): unknown {
  function check(content: unknown): unknown {
    throwIfNotOk(content)
    if (isCommit) throwIfHoldsError(content)
    return returned
  }
  const content = readResult(returned, isCommit)
  return content instanceof Promise ? content.then(check) : check(content)
}
