import type { Intent } from '../call/CallInput.js'
import type { Placement } from '../runtime/types.js'
import { fingerprint } from '../shared/fingerprint.js'

/** One intended action. Its parts are hashes, so that no value is kept or stored. */
export interface Action {
  /** The tool, the account and the record. */
  target: string
  /** Absent for a call that was refused before its input was read. */
  values?: string[]
  /** A tool form's values without its hidden inputs. */
  visible?: string
  /** Absent for the person's submit of a form, which nobody confirms. */
  text?: string
  /** For a record's editor: what the record holds, now and after each save under way. */
  bases?: string[]
  /** What such an editor has saved since. While the record holds that, this action is over. */
  overtakenBy?: string
}

const FNV_OFFSET = 0x6c62272e07bb014262b821756295c58dn
const FNV_PRIME = 0x1000000000000000000013bn

/** FNV-1a, 128 bits. `crypto.subtle` is async, and nothing may be awaited before a handler. */
export function hash(value: unknown): string {
  const text = fingerprint(value)
  let sum = FNV_OFFSET
  for (let at = 0; at < text.length; at++) {
    sum = BigInt.asUintN(128, (sum ^ BigInt(text.charCodeAt(at))) * FNV_PRIME)
  }
  return sum.toString(36)
}

export function toAction(name: string, placement: Placement, intent: Intent): Action {
  const { values, visible, text, bases } = intent
  return {
    target: hash([name, placement.resetKeys, placement.routeParams]),
    values: values?.map(hash),
    visible: visible ? hash(visible) : undefined,
    text: text && hash(text),
    bases,
  }
}

/** A confirmed form's stored key may have no `visible`. Its values are then the visible ones. */
const hasValuesOf = (earlier: Action, { values, visible }: Action): boolean =>
  !values ||
  values.some((spelling, at) => spelling === earlier.values?.[at]) ||
  (!!visible && !earlier.visible && visible === earlier.values?.[0])

const hasSubjectOf = (earlier: Action, { target, text }: Action): boolean =>
  target === earlier.target && (!text || !earlier.text || text === earlier.text)

const isOvertaken = ({ overtakenBy }: Action, { bases }: Action): boolean =>
  !!overtakenBy && !!bases?.includes(overtakenBy)

/**
 * The one rule for what a retry is. One equal spelling of the values is enough: parsed values
 * differ when a default is random, and sent values when a retry spells a default out.
 */
export const isRetryOf = (earlier: Action, action: Action): boolean =>
  hasSubjectOf(earlier, action) && hasValuesOf(earlier, action) && !isOvertaken(earlier, action)

/** It may be the same action, though it is no retry. Hidden inputs can name a record, or rotate. */
export const looksLike = (earlier: Action, action: Action): boolean =>
  hasSubjectOf(earlier, action) &&
  (action.visible
    ? action.visible === earlier.visible
    : !!action.bases && hasValuesOf(earlier, action))
