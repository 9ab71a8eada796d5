import type { CallEvent, JournalEvent } from '@toolmount/core'
import { saveJournal, type SavedCall, type SavedJournal } from '@toolmount/core/internal'
import { snapshot, startOf, type Snapshot } from './snapshot.js'

export interface LoggedCall extends Omit<CallEvent, 'input' | 'result'> {
  at: number
  input: Snapshot
  result: Snapshot
}

type LoggedEvent = LoggedCall | Exclude<JournalEvent, { type: 'call' }>

const MAX_EVENTS = 1_000
const MAX_CHARS = 2_000_000
const MAX_REPAIRS_CHARS = 1_000

const sizeOf = (event: LoggedEvent): number =>
  event.type === 'call'
    ? event.input.text.length + event.result.text.length + `${event.repairs}${event.outcome}`.length
    : JSON.stringify(event).length

function toLogged(event: CallEvent & { at: number }): LoggedCall {
  const call = { ...event, input: snapshot(event.input), result: snapshot(event.result) }
  const repairs = event.repairs?.join('\n') ?? ''
  if (repairs.length > MAX_REPAIRS_CHARS) {
    call.repairs = `${startOf(repairs, MAX_REPAIRS_CHARS)}…`.split('\n')
  }
  return call
}

/** The writer marks a value that is left out as omitted. */
function toSaved({ input, result, ...call }: LoggedCall): SavedCall {
  const whole = Object.entries({ input, result })
    .filter(([, { clippedFrom }]) => clippedFrom === undefined)
    .map(([key, { text }]) => [key, text ? JSON.parse(text) : undefined])
  return { ...call, ...Object.fromEntries(whole) }
}

/** The latest calls, with the confirmations and edits between them, bounded in number and size. */
export class CallLog {
  /** How many earlier calls made room for these. */
  dropped = 0
  private events: LoggedEvent[] = []
  private chars = 0

  /** Oldest first. */
  get calls(): LoggedCall[] {
    return this.events.filter((event) => event.type === 'call')
  }

  add(event: JournalEvent): void {
    // Each navigation lists and removes tools, which would push the calls out.
    if (event.type === 'registration') return
    const logged = event.type === 'call' ? toLogged(event) : event
    this.events.push(logged)
    this.chars += sizeOf(logged)
    while (this.events.length > MAX_EVENTS || this.chars > MAX_CHARS) {
      const oldest = this.events.shift()!
      this.chars -= sizeOf(oldest)
      if (oldest.type === 'call') this.dropped++
    }
  }

  save(): SavedJournal {
    const events = this.events.map((event) => (event.type === 'call' ? toSaved(event) : event))
    return saveJournal(events, { dropped: this.dropped })
  }

  /** Starts a new recording. */
  clear(): void {
    this.events = []
    this.dropped = this.chars = 0
  }
}
