// What an agent has seen of a ledger's fields, and what it may therefore not overwrite or send.
import { calls, type Call } from '../call/Call.js'
import { ToolError } from '../shared/ToolError.js'
import type { FailureDetails } from '../shared/types.js'
import { isEdit, type Entry, type Ledger } from './Ledger.js'

/** Before the agent has been shown the fields, only the person's edits are news to it. */
function isUnseen(ledger: Ledger, entry: Entry, call: Call): boolean {
  const { by, now, seen } = entry
  if (by === 'agent' || !(ledger.draft.isShown || isEdit(entry))) return false
  return seen?.look !== now.look || call.arrival.serial <= seen.after
}

/** The answer to `call` has the fields as they are now, so the calls that arrive after it know them. */
export function showIn(call: Call, ledger: Ledger): void {
  const { draft } = ledger
  const shown = [...ledger.fields].map(([name, entry]) => ({
    name,
    look: entry.now.look,
    wasUnseen: isUnseen(ledger, entry, call),
  }))
  call.onAnswer((outcome, delivered) => {
    if (!delivered || draft !== ledger.draft || !(outcome.ok || 'draft' in outcome)) return
    draft.isShown = true
    for (const { name, look, wasUnseen } of shown) {
      const entry = ledger.fields.get(name)
      if (!entry || entry.seen?.look === look) continue
      entry.seen = { look, after: wasUnseen ? calls.lastSerial : 0 }
    }
  })
}

/** Throws `conflict`, with the current values, if one of `entries` has changed unknown to `call`. */
export function assertSeen(
  call: Call,
  ledger: Ledger,
  entries: Entry[],
  describe: () => FailureDetails,
): void {
  const unseen = entries.filter((entry) => isUnseen(ledger, entry, call))
  if (!unseen.length) return
  showIn(call, ledger)
  const message = unseen.some(({ by }) => by === 'person')
    ? 'The person has edited these values: keep their changes, given in "draft", and call again.'
    : 'These values have changed since you saw them: check them in "draft", and call again.'
  throw new ToolError('conflict', message, describe())
}
