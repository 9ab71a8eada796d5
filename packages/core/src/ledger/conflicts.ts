// What an agent has seen of a ledger's fields, and what it may therefore not overwrite or send.
import { calls, type Call } from '../call/Call.js'
import { ToolError } from '../shared/ToolError.js'
import type { FailureDetails } from '../shared/types.js'
import { isEdit, type Ledger, type Seen } from './Ledger.js'

/** Before an agent has been shown the fields, only the person's edits are news to it. */
function isUnseen(ledger: Ledger, name: string, { arrival }: Call): boolean {
  const entry = ledger.fields.get(name)
  const shown = ledger.seenBy.get(arrival.caller)
  if (!entry || entry.by === 'agent' || !(shown || isEdit(entry))) return false
  const seen = shown?.get(name)
  return seen?.look !== entry.now.look || arrival.serial <= seen.after
}

/** The answer to `call` has the fields as they are now, so its agent's later calls know them. */
export function showIn(call: Call, ledger: Ledger): void {
  const { seenBy } = ledger
  const { caller } = call.arrival
  const fields = [...ledger.fields].map(([name, { now }]) => ({
    name,
    look: now.look,
    wasUnseen: isUnseen(ledger, name, call),
  }))
  call.onAnswer((outcome, delivered) => {
    if (!delivered || !(outcome.ok || 'draft' in outcome)) return
    const seen: Seen = seenBy.get(caller) ?? new Map()
    seenBy.set(caller, seen)
    for (const { name, look, wasUnseen } of fields) {
      if (seen.get(name)?.look === look) continue
      seen.set(name, { look, after: wasUnseen ? calls.lastSerial : 0 })
    }
  })
}

/** Throws `conflict`, with the current values, if one of these fields has changed unknown to `call`. */
export function assertSeen(
  call: Call,
  ledger: Ledger,
  names: string[],
  describe: () => FailureDetails,
): void {
  const unseen = names.filter((name) => isUnseen(ledger, name, call))
  if (!unseen.length) return
  showIn(call, ledger)
  const message = unseen.some((name) => ledger.fields.get(name)!.by === 'person')
    ? 'The person has edited these values: keep their changes, given in "draft", and call again.'
    : 'These values have changed since you saw them: check them in "draft", and call again.'
  throw new ToolError('conflict', message, describe())
}
