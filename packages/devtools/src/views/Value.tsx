/** @jsxImportSource preact */
import { revealHidden } from '@toolmount/core/internal'
import type { Snapshot } from '../calls/snapshot.js'
import { Json } from './Json.js'

export const count = (number: number): string => number.toLocaleString('en')

/** Text from the app or an agent: of bounded length, and with nothing invisible in it. */
export const plain = (text: string, limit = 1_000): string =>
  revealHidden(text.length > limit ? `${text.slice(0, limit)}…` : text)

const MAX_SHOWN_CHARS = 20_000
const shown = /* @__PURE__ */ new WeakMap<Snapshot, string>()

const indented = ({ text }: Snapshot): string => JSON.stringify(JSON.parse(text), null, 2)

function inWords({ text, clippedFrom }: Snapshot): string {
  if (clippedFrom) return `${revealHidden(text)}… (clipped from ${count(clippedFrom)} characters)`
  return clippedFrom === 0 ? '(not JSON)' : '(none)'
}

export function Value({ label, value }: { label: string; value: Snapshot }) {
  if (!value.text || value.clippedFrom !== undefined) {
    return (
      // Focusable, so that long text can be scrolled by keyboard.
      <pre role="group" aria-label={label} tabIndex={0}>
        {inWords(value)}
      </pre>
    )
  }
  if (!shown.has(value)) shown.set(value, plain(indented(value), MAX_SHOWN_CHARS))
  const text = shown.get(value)!
  return <Json key={text} label={label} text={text} toCopy={() => indented(value)} />
}

export function Outcome({ outcome }: { outcome: string }) {
  return <span class={`badge ${outcome === 'ok' ? 'good' : 'bad'}`}>{plain(outcome, 40)}</span>
}
