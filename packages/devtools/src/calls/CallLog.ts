import type { CallEvent } from '@toolmount/core'
import { snapshot, startOf, type Snapshot } from './snapshot.js'

export interface LoggedCall extends Omit<CallEvent, 'input' | 'result'> {
  at: number
  input: Snapshot
  result: Snapshot
}

export const MAX_CALLS = 1_000
export const MAX_CHARS = 2_000_000
const MAX_REPAIRS_CHARS = 1_000

const sizeOf = ({ input, result, repairs = [] }: LoggedCall): number =>
  input.text.length + result.text.length + repairs.join().length

/** The latest calls, bounded in number and in size. */
export class CallLog {
  /** Oldest first. */
  readonly calls: LoggedCall[] = []
  /** How many earlier calls made room for these. */
  dropped = 0
  private chars = 0

  add(event: CallEvent & { at: number }): void {
    const call = { ...event, input: snapshot(event.input), result: snapshot(event.result) }
    const repairs = event.repairs?.join('\n') ?? ''
    if (repairs.length > MAX_REPAIRS_CHARS) {
      call.repairs = `${startOf(repairs, MAX_REPAIRS_CHARS)}…`.split('\n')
    }
    this.calls.push(call)
    this.chars += sizeOf(call)
    while (this.calls.length > MAX_CALLS || this.chars > MAX_CHARS) {
      this.chars -= sizeOf(this.calls.shift()!)
      this.dropped++
    }
  }

  /** Starts a new recording. */
  clear(): void {
    this.calls.length = this.dropped = this.chars = 0
  }
}
