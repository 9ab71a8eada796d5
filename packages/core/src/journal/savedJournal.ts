import { isRecord, messageOf } from '../shared/values.js'
import type { CallEvent, JournalEvent } from './types.js'

const VERSION = 1
const TYPES: JournalEvent['type'][] = ['call', 'confirmation', 'draft', 'error', 'registration']
const VALUES = ['input', 'result'] as const

export interface SavedCall extends Omit<CallEvent, 'cause'> {
  at: number
  /** The values that were not kept: too large, not JSON, or never recorded. */
  omitted?: (typeof VALUES)[number][]
}

export type SavedEvent = SavedCall | Exclude<JournalEvent, { type: 'call' }>

/** A recorded run, as plain JSON. */
export interface SavedJournal {
  version: 1
  /** How many calls came before these and were not kept. */
  dropped?: number
  /** Oldest first. A call is recorded when it answers. */
  events: SavedEvent[]
}

function saveCall(event: SavedCall): SavedCall {
  const { cause, input, result, omitted: known, ...call } = event as SavedCall & CallEvent
  const values: Pick<SavedCall, 'input' | 'result'> = {}
  const omitted = VALUES.filter((key) => {
    if (known?.includes(key) || !(key in event)) return true
    try {
      values[key] = JSON.parse(JSON.stringify(event[key] ?? (key === 'input' ? {} : null)))
      return false
    } catch {
      return true
    }
  })
  return { ...call, ...values, ...(omitted.length > 0 && { omitted }) }
}

/** The one writer of the format. The result is a copy, ready for `JSON.stringify`. */
export function saveJournal(events: readonly SavedEvent[], { dropped = 0 } = {}): SavedJournal {
  return {
    version: VERSION,
    ...(dropped > 0 && { dropped }),
    events: events.map((event) => (event.type === 'call' ? saveCall(event) : { ...event })),
  }
}

function refuse(reason: string): never {
  throw new Error(`This journal cannot be read: ${reason}`)
}

function parse(text: string): unknown {
  // `trim` also removes a byte order mark.
  const json = text.trim()
  if (!json) refuse('it is empty.')
  if (json.includes('\0')) refuse('it is UTF-16 or binary. Save it as UTF-8.')
  if (/^[^{[\n]*\.json$/i.test(json)) refuse(`"${json}" is a path. Pass the file's text.`)
  try {
    return JSON.parse(json)
  } catch (error) {
    const detail = messageOf(error).replace(/\s+/g, ' ')
    refuse(`it is not valid JSON, so it was edited or cut short (${detail}).`)
  }
}

function checkEvent(event: unknown, index: number): void {
  const damaged = (fault: string): never => refuse(`events[${index}] ${fault}.`)
  if (!isRecord(event) || typeof event.type !== 'string') return damaged('has no "type"')
  // Passing over a misspelt call would let a replay succeed without it.
  if (!TYPES.some((type) => type === event.type)) damaged(`has the unknown type "${event.type}"`)
  if (event.type !== 'call') return
  for (const key of ['tool', 'outcome']) {
    if (typeof event[key] !== 'string') damaged(`is a call with no "${key}"`)
  }
  const { omitted = [] } = event
  if (!Array.isArray(omitted)) return damaged('has an "omitted" that is not a list')
  for (const key of VALUES) {
    if (!(key in event) && !omitted.includes(key)) damaged(`is a call with no "${key}"`)
  }
}

/** The one reader of the format. It takes the object or its JSON text, and names any damage. */
export function openJournal(source: unknown): SavedJournal {
  if (ArrayBuffer.isView(source)) refuse("it is bytes. Read the file as text, with 'utf8'.")
  const journal = typeof source === 'string' ? parse(source) : source
  if (!isRecord(journal)) refuse('expected an object with "version" and "events".')
  const { version, events } = journal
  if (typeof version === 'number' && version > VERSION) {
    refuse(`it has version ${version}, which is newer than ${VERSION}. Update Toolmount.`)
  }
  if (version !== VERSION) {
    refuse(`expected "version": ${VERSION}, but found ${JSON.stringify(version) ?? 'none'}.`)
  }
  if (!Array.isArray(events)) refuse('its list of "events" is missing.')
  events.forEach(checkEvent)
  return journal as unknown as SavedJournal
}
