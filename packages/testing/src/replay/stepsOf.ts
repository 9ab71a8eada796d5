import type { SavedCall, SavedJournal } from '@toolmount/core/internal'

/** One of the agent's calls. The edits name the prepare tool of each draft that the person changed. */
export interface Step {
  /** Its place among the agent's calls, from 0. */
  index: number
  call: SavedCall
  editsBefore: string[]
  editsWhileAsked: string[]
}

/** These calls changed nothing, and owe their answer to timing that a replay does not repeat. */
const MISTIMED = ['busy', 'rate_limited', 'cancelled', 'expired', 'unavailable']

/** The calls that can be made again, in the order in which they answered. */
export function stepsOf({ events }: SavedJournal): Step[] {
  const steps: Step[] = []
  let index = -1
  let edits: string[] = []
  let asked: { callId: string; afterEdits: number } | undefined

  for (const event of events) {
    if (event.type === 'draft' && event.action === 'edited') edits.push(event.tool)
    if (event.type === 'confirmation' && event.action === 'requested') {
      asked = { callId: event.callId, afterEdits: edits.length }
    }
    if (event.type !== 'call' || event.byPerson) continue
    index++
    if (MISTIMED.includes(event.outcome)) continue
    const editsWhileAsked =
      asked && asked.callId === event.callId ? edits.splice(asked.afterEdits) : []
    steps.push({ index, call: event, editsBefore: edits, editsWhileAsked })
    edits = []
    if (asked) asked.afterEdits = 0
  }
  return steps
}

export function inputOf({ index, call }: Step): unknown {
  if (!call.omitted?.includes('input')) return call.input
  throw new Error(
    `The journal did not keep the arguments of call ${index} ("${call.tool}"): they were too large or not recorded.`,
  )
}
