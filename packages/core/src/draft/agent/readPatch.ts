import type { Call } from '../../call/Call.js'
import { checkSize } from '../../call/checkSize.js'
import { invalidInput } from '../../call/invalid.js'
import { EXPECTED_OBJECT } from '../../call/parseInput.js'
import { mapDays, readDay } from '../../schema/days.js'
import { EXPECTED_DATE, findLosses } from '../../schema/losses.js'
import { CLEARABLE } from '../../schema/patchSchema.js'
import { repair } from '../../schema/repair.js'
import type { BuiltSchema, JsonSchema } from '../../schema/types.js'
import { validate } from '../../schema/validate.js'
import type { Issue } from '../../shared/types.js'
import { isRecord, mapValues } from '../../shared/values.js'
import type { Values } from '../DraftSource.js'
import { withoutUndefined } from '../model/compare.js'
import type { DraftView } from './DraftView.js'
import { isUnder } from './hideIssues.js'

const EXPECTED_DAY = 'Expected a day, such as 2030-01-31.'
/** It is the same for a field that is hidden and for one that does not exist. */
const UNKNOWN_FIELD = 'This tool has no such field. Send only those in its input schema.'
const WRONG_SHAPE = 'It does not match this field in the input schema.'

function readFields(call: Call, patchJson: JsonSchema): Values {
  const input = call.arrival.input ?? {}
  checkSize(input)
  const { value } = repair({}, input, checkSize)
  if (!isRecord(value)) throw invalidInput([{ path: '', message: EXPECTED_OBJECT }])
  const entries = Object.entries(value).filter(([, sent]) => sent !== undefined)
  const unknown = entries.filter(([field]) => !Object.hasOwn(patchJson.properties!, field))
  if (!unknown.length) return Object.fromEntries(entries)
  throw invalidInput(unknown.map(([path]) => ({ path, message: UNKNOWN_FIELD })))
}

/** Turns an agent's input into the values that the form would hold, or throws `invalid_input`. */
export async function readPatch(
  call: Call,
  patchJson: JsonSchema,
  schema: BuiltSchema,
  view: DraftView,
  current: Values,
): Promise<Values> {
  const repairs: string[] = []
  const misfits: Issue[] = []
  /** Said in our own words, since the library would ask for a `Date`, which no agent can send. */
  const badDates = new Map<string, string>()

  const repaired = mapValues(readFields(call, patchJson), (sent, field) => {
    // As required, because repair drops a `null` that does not fit an optional field.
    const result = repair({ ...patchJson, required: [field] }, { [field]: sent }, checkSize)
    repairs.push(...result.repaired)
    for (const path of result.badDates) badDates.set(path, EXPECTED_DATE)
    if (!result.fits) misfits.push({ path: field, message: WRONG_SHAPE })
    const value = (result.value as Values)[field]
    const isCleared = value === null && patchJson.properties![field]!.$comment === CLEARABLE
    return isCleared ? undefined : value
  })
  call.noteRepairs(repairs)
  view.visible(repaired, (path) => {
    throw invalidInput([{ path, message: UNKNOWN_FIELD }])
  })
  const shown = mapDays(patchJson, repaired, (value, path) => {
    const day = typeof value === 'string' ? readDay(value) : value
    if (value && !(day instanceof Date)) badDates.set(path, EXPECTED_DAY)
    return day ?? value
  })
  const patch = mapValues(shown, (value, field) => view.keepHidden(value, current[field], [field]))

  const result = await validate(schema, withoutUndefined({ ...current, ...patch }))
  const { issues = [] } = result
  const own = issues.filter((issue) => isUnder(patch, issue) && !view.hidesIssue(issue))
  if (own.length) {
    throw invalidInput(
      own.map(({ path, message }) => ({ path, message: badDates.get(path) ?? message })),
    )
  }
  const { coerced } = findLosses(patchJson, shown, result.issues ? undefined : result.value)
  if (coerced.length) throw invalidInput(coerced)
  // A union at the root reports there, whichever field is at fault.
  if (misfits.length && issues.some(({ path }) => !path)) throw invalidInput(misfits)
  return patch
}
