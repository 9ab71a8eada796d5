// What a schema says of one value, whatever is inside it.
import { format, validate } from '@cfworker/json-schema'
import { isRecord } from '../../shared/values.js'
import { hasType } from '../alternatives.js'
import type { JsonSchema } from '../types.js'

export type Identifier = (value: unknown) => unknown

/** Gives equal JSON values one identity, so that a `Set` can compare them. Each is read once. */
export function createIdentifier(): Identifier {
  const byContent = new Map<string, { serial: number }>()
  const known = new Map<unknown, { serial: number }>()

  const spell = (value: unknown): string =>
    typeof value === 'object' && value ? `#${identifyObject(value).serial}` : JSON.stringify(value)

  function identifyObject(value: object): { serial: number } {
    if (known.has(value)) return known.get(value)!
    const content = isRecord(value)
      ? `{${Object.keys(value)
          .sort()
          .map((key) => spell(key) + spell(value[key]))}`
      : `[${(value as unknown[]).map(spell)}`
    const identity = byContent.get(content) ?? { serial: byContent.size }
    byContent.set(content, identity)
    known.set(value, identity)
    return identity
  }

  return (value) => (typeof value === 'object' && value ? identifyObject(value) : value)
}

/** Says what is wrong with a value itself, whatever is inside it. */
export type Assertion = (value: unknown, identify: Identifier) => string | undefined

/** The keywords that the library checks in time that grows no faster than the value. */
const LEFT_TO_LIBRARY =
  /^(type|format|multipleOf|dependentRequired|(exclusiveM|m)(in|ax)(imum|Length|Items|Properties))$/

const NO_REFERENCES = {}

/** In place of the library's tests for these, which a short text can keep busy for seconds. */
const QUICK_FORMATS = new Map<unknown, (text: string) => boolean>([
  ['url', (text) => /^(https?|ftp):\/\/\S+$/i.test(text) && URL.canParse(text)],
  // A browser builds the whole set of characters for each class such as `\p{L}`.
  ['regex', (text) => format.regex!(text.replace(/(?<=\\)p{[\w=]+}/gi, 'w'))],
])

function byLibrary(schema: JsonSchema): Assertion {
  const keywords = Object.fromEntries(
    Object.entries(schema).filter(([keyword]) => LEFT_TO_LIBRARY.test(keyword)),
  )
  if (QUICK_FORMATS.has(keywords.format)) delete keywords.format
  const hasBounds = Object.keys(keywords).some((keyword) => keyword !== 'type')
  return (value) => {
    // Most parts ask only for a type, and the library's call would be most of their cost.
    if (!hasBounds && (!schema.type || hasType(value, schema.type))) return
    const [first] = validate(value, keywords, '2020-12', NO_REFERENCES).errors
    // The library would say that 0 is less than 0.
    if (first?.keyword === 'exclusiveMinimum') return first.error.replace('less', 'not greater')
    return first?.error.replace(/^Instance/, 'Value')
  }
}

function allowOnly(values: unknown[], wording: string): Assertion {
  const message = `Value does not match ${wording}.`
  const scalars = new Set(values)
  // A list or an object has an identity only within one validation.
  const identities = new WeakMap<Identifier, Set<unknown>>()
  return (value, identify) => {
    if (typeof value !== 'object' || !value) return scalars.has(value) ? undefined : message
    if (!identities.has(identify)) identities.set(identify, new Set(values.map(identify)))
    return identities.get(identify)!.has(identify(value)) ? undefined : message
  }
}

function findDuplicate(value: unknown, identify: Identifier): string | undefined {
  if (!Array.isArray(value)) return
  const places = new Map<unknown, number>()
  for (const [at, item] of value.map(identify).entries()) {
    if (places.has(item)) return `Duplicate items at indexes ${places.get(item)} and ${at}.`
    places.set(item, at)
  }
}

export function compileAssertions(schema: JsonSchema): Assertion[] {
  const assertions = [byLibrary(schema)]

  function requireText(fits: (text: string) => boolean, wording: string): void {
    const message = `String does not match ${wording}.`
    assertions.push((value) => (typeof value !== 'string' || fits(value) ? undefined : message))
  }

  const { const: only, enum: choices } = schema
  if (only !== undefined) assertions.push(allowOnly([only], JSON.stringify(only)))
  if (choices) assertions.push(allowOnly(choices, `any of ${JSON.stringify(choices)}`))
  if (typeof schema.pattern === 'string') {
    const pattern = new RegExp(schema.pattern, 'u')
    requireText((text) => pattern.test(text), 'pattern')
  }
  const hasFormat = QUICK_FORMATS.get(schema.format)
  if (hasFormat) requireText(hasFormat, `format "${schema.format}"`)
  if (schema.uniqueItems) assertions.push(findDuplicate)
  return assertions
}
