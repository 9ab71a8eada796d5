/** @jsxImportSource preact */
import { revealHidden } from '@toolmount/core/internal'
import type { Snapshot } from '../calls/snapshot.js'

export const count = (number: number): string => number.toLocaleString('en')

/** Text from the app or an agent: of bounded length, and with nothing invisible in it. */
export const plain = (text: string, limit = 1_000): string =>
  revealHidden(text.length > limit ? `${text.slice(0, limit)}…` : text)

const MAX_SHOWN_CHARS = 20_000
const shown = /* @__PURE__ */ new WeakMap<Snapshot, string>()

function show({ text, clippedFrom }: Snapshot): string {
  if (clippedFrom === 0) return '(not JSON)'
  if (clippedFrom) return `${revealHidden(text)}… (clipped from ${count(clippedFrom)} characters)`
  return text ? plain(JSON.stringify(JSON.parse(text), null, 2), MAX_SHOWN_CHARS) : '(none)'
}

export function Value({ label, value }: { label: string; value: Snapshot }) {
  if (!shown.has(value)) shown.set(value, show(value))
  return (
    // Focusable, so that long text can be scrolled by keyboard.
    <pre role="group" aria-label={label} tabIndex={0}>
      {shown.get(value)}
    </pre>
  )
}

export function Outcome({ outcome }: { outcome: string }) {
  return <span class={`badge ${outcome === 'ok' ? 'good' : 'bad'}`}>{plain(outcome, 40)}</span>
}
