// Mending the ways in which models misspell arguments.
import { isPlainObject, isRecord } from '../shared/values.js'
import {
  admitsKey,
  alternatives,
  alternativesAt,
  declaredKeys,
  fitsShallowly,
  itemSchema,
  joinPath,
} from './alternatives.js'
import { allowedValues, fieldSchemas, resolveRef } from './jsonSchema.js'
import { MAX_STEPS } from './limits.js'
import { DATE } from './toJsonSchema.js'
import type { JsonSchema, Subschema } from './types.js'

const DATE_TIME = /^(\d{4}-\d\d-\d\d)[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/i
/** A failed parse is slow, so most texts that are not JSON are known by their look. */
const LIKE_JSON = /^(true|false|-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?|\[[^]*]|{[^]*})$/

/** Undefined for text that is not JSON, or has an integer that a double would turn into another. */
export function parseExactJson(text: string): unknown {
  function refuseUnsafe(_: string, value: unknown): unknown {
    if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER)
      throw new RangeError()
    return value
  }
  try {
    // A reviver makes parsing several times slower.
    return JSON.parse(text, /\d{16}|\d[eE]/.test(text) ? refuseUnsafe : undefined)
  } catch {
    return undefined
  }
}

function parseJson(text: string): unknown {
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === 'true'
  return LIKE_JSON.test(text.trim()) ? parseExactJson(text) : undefined
}

/** The one thing that a string which does not fit can mean, or undefined. */
function readString(schema: JsonSchema, text: string): unknown {
  const readings = (allowedValues(schema) ?? []).filter(
    (each) => typeof each === 'string' && each.toLowerCase() === text.toLowerCase(),
  )
  const parsed = parseJson(text)
  if (parsed !== undefined && fitsShallowly(schema, parsed)) readings.push(parsed)
  return readings.length === 1 ? readings[0] : undefined
}

/** Without a time or an offset a date has several readings, so it gets none. */
function readDate(text: string): Date | undefined {
  const day = DATE_TIME.exec(text)?.[1]
  // `Date` would roll 30 February over into March.
  if (!day || new Date(day).getUTCDate() !== Number(day.slice(8))) return undefined
  const date = new Date(text.toUpperCase().replace(' ', 'T'))
  return Number.isNaN(date.getTime()) ? undefined : date
}

export interface Repair {
  value: unknown
  /** The shape matches now. Bounds and refinements are left to validation. */
  fits: boolean
  /** The first paths that were changed. Turning a date-time into a `Date` is no repair. */
  repaired: string[]
  /** The first paths where a date was wanted and none could be read. */
  badDates: string[]
  /** The value is none of a closed set of choices. */
  notAChoice?: boolean
}

const MAX_PATHS = 100
/** `JSON.parse` throws on a malformed list or object, which takes as long as this many steps. */
const FAILED_PARSE_STEPS = 200

const leaf = (value: unknown, fits: boolean): Repair => ({
  value,
  fits,
  repaired: [],
  badDates: [],
})

function addPaths(all: string[], paths: string[], key?: string | number): void {
  for (let at = 0; at < paths.length && all.length < MAX_PATHS; at++) {
    all.push(key === undefined ? paths[at]! : joinPath(key, paths[at]!))
  }
}

/** Folds the result for a part into that of the whole, and returns the part's value. */
function absorb(whole: Repair, part: Repair, key?: string | number): unknown {
  whole.fits &&= part.fits
  if (key === undefined) whole.notAChoice ||= part.notAChoice
  addPaths(whole.repaired, part.repaired, key)
  addPaths(whole.badDates, part.badDates, key)
  return part.value
}

/**
 * Mends the ways in which models misspell arguments, wherever the schema leaves one reading.
 * `checkParsed` sees each list or object that came out of a JSON string, before it is walked.
 */
export function repair(
  root: JsonSchema,
  input: unknown,
  checkParsed: (value: unknown) => void,
): Repair {
  // Without it, recursive unions would take time exponential in the input's depth. It works because
  // a list or an object that needs no repair keeps its identity.
  const byRef = new Map<string, [target: Subschema, results: Map<unknown, Repair>]>()
  let steps = 0

  function visitRef(ref: string, value: unknown): Repair {
    if (!byRef.has(ref)) byRef.set(ref, [resolveRef(root, ref), new Map()])
    const [target, results] = byRef.get(ref)!
    if (!results.has(value)) {
      // A reference that leads straight back to itself finds this.
      results.set(value, leaf(value, false))
      results.set(value, visit(target, value))
    }
    return results.get(value)!
  }

  function visit(schema: Subschema | undefined, sent: unknown): Repair {
    // Past the limit, the rest of the input is left as it is, and validation judges it.
    if (typeof schema !== 'object' || ++steps > MAX_STEPS) return leaf(sent, true)
    if (sent === null && schema.nullable) return leaf(null, true)
    const result = visitOwn(schema, sent)
    if (schema.$ref) result.value = absorb(result, visitRef(schema.$ref, result.value))
    schema.allOf?.forEach((part) => (result.value = absorb(result, visit(part, result.value))))
    const branches = schema.anyOf ?? schema.oneOf
    if (branches) result.value = absorb(result, visitUnion(branches, result.value))
    const meansNull = sent === 'null' && !result.fits && visit(schema, null).fits
    return meansNull ? { ...leaf(null, true), repaired: [''] } : result
  }

  function visitOwn(schema: JsonSchema, sent: unknown): Repair {
    if (schema.$comment === DATE.$comment) {
      const date = typeof sent === 'string' ? readDate(sent) : undefined
      if (date || sent instanceof Date) return leaf(date ?? sent, true)
      return { ...leaf(sent, false), badDates: [''] }
    }
    const result = leaf(sent, true)
    if (!fitsShallowly(schema, sent)) {
      const reading = typeof sent === 'string' ? readString(schema, sent) : undefined
      if (reading === undefined) {
        if (typeof sent === 'string' && /^\s*[[{]/.test(sent)) steps += FAILED_PARSE_STEPS
        result.fits = false
        result.notAChoice = !!allowedValues(schema)
        return result
      }
      if (typeof reading === 'object') checkParsed(reading)
      result.value = reading
      result.repaired.push('')
    }
    const { value } = result
    if (Array.isArray(value)) {
      const items = value.map((item, at) => absorb(result, visit(itemSchema(schema, at), item), at))
      if (items.some((item, at) => item !== value[at])) result.value = items
    } else if (isRecord(value) && !(value instanceof Date)) {
      result.value = visitFields(schema, value, result)
    }
    return result
  }

  function visitFields(
    schema: JsonSchema,
    fields: Record<string, unknown>,
    result: Repair,
  ): object {
    const required = Array.isArray(schema.required) ? schema.required : []
    const entries: [string, unknown][] = []
    let isChanged = false
    for (const key of Object.keys(fields)) {
      const sent = fields[key]
      const [fieldSchema] = fieldSchemas(schema, key)
      const field = visit(fieldSchema, sent)
      // A union is published as one object, so a model fills in the other choices' fields too.
      const isUnwanted = fieldSchema === false && sent === null
      if (
        isUnwanted ||
        (!field.fits && !required.includes(key) && isPlaceholder(fieldSchema, field))
      ) {
        addPaths(result.repaired, [key])
        isChanged = true
      } else {
        entries.push([key, absorb(result, field, key)])
        isChanged ||= field.value !== sent
      }
    }
    result.fits &&= required.every((key) => Object.hasOwn(fields, key))
    return isChanged ? Object.fromEntries(entries) : fields
  }

  /** What a model sends for a field that it has nothing to say about. */
  function isPlaceholder(schema: Subschema | undefined, { value, notAChoice }: Repair): boolean {
    // Where `null` is a choice too, an empty text could mean either.
    if (value === '') return !!notAChoice && !visit(schema, null).fits
    return value === null || value === 'null'
  }

  function visitUnion(branches: JsonSchema[], value: unknown): Repair {
    const tries: Repair[] = []
    for (const branch of branches) {
      const tried = visit(branch, value)
      if (tried.fits && !tried.repaired.length) return tried
      tries.push(tried)
    }
    const [first, ...others] = tries.filter(({ fits }) => fits)
    const agrees = (other: Repair) => JSON.stringify(other.value) === JSON.stringify(first!.value)
    if (first && others.every(agrees)) return first
    const result = leaf(value, false)
    result.notAChoice = tries.every(({ notAChoice }) => notAChoice)
    for (const { badDates } of tries) addPaths(result.badDates, badDates)
    return result
  }

  return visit({ type: 'object', allOf: [root] }, input)
}

const spellingOf = (key: string): string => key.toLowerCase().replace(/[_-]/g, '')

/** Gives its declared name to each key that differs from one only by letter case, `_` or `-`. */
function respellKeys(root: JsonSchema, input: unknown, paths: string[]): unknown {
  function visitItems(schemas: JsonSchema[], items: unknown[], path: string): unknown {
    const isTuple = schemas.some((each) => each.prefixItems || Array.isArray(each.items))
    const shared = isTuple ? undefined : alternativesAt(root, schemas, 0)
    const visited = items.map((item, at) =>
      typeof item === 'object'
        ? visit(shared ?? alternativesAt(root, schemas, at), item, `${path}${at}.`)
        : item,
    )
    return visited.some((item, at) => item !== items[at]) ? visited : items
  }

  function visit(schemas: JsonSchema[], value: unknown, path: string): unknown {
    if (!schemas.length) return value
    if (Array.isArray(value)) return visitItems(schemas, value, path)
    if (!isPlainObject(value)) return value

    const taken = new Set(Object.keys(value))
    let isChanged = false
    const entries = Object.entries(value).map(([sent, child]) => {
      const [meant, rival] = admitsKey(schemas, sent) ? [] : keysSpeltLike(schemas, sent)
      const key = meant && !rival && !taken.has(meant) ? meant : sent
      if (key !== sent) addPaths(paths, [path + key])
      taken.add(key)
      const visited =
        typeof child === 'object'
          ? visit(alternativesAt(root, schemas, key), child, `${path}${key}.`)
          : child
      isChanged ||= key !== sent || !Object.is(visited, child)
      return [key, visited]
    })
    return isChanged ? Object.fromEntries(entries) : value
  }

  // The rows of a long list share their schemas, and so their spellings.
  const spellings = new WeakMap<JsonSchema[], Map<string, string[]>>()
  function keysSpeltLike(schemas: JsonSchema[], sent: string): string[] {
    if (!spellings.has(schemas)) {
      const keys = new Map<string, string[]>()
      for (const key of declaredKeys(schemas)) {
        keys.set(spellingOf(key), [...(keys.get(spellingOf(key)) ?? []), key])
      }
      spellings.set(schemas, keys)
    }
    return spellings.get(schemas)!.get(spellingOf(sent)) ?? []
  }

  return visit(alternatives(root, [root]), input, '')
}

/** Mends keys as well as values. Text that becomes an object can hold more keys to mend. */
export function repairWithKeys(
  root: JsonSchema,
  input: unknown,
  checkParsed: (value: unknown) => void,
): Repair {
  const repaired: string[] = []
  let value = respellKeys(root, input, repaired)
  for (;;) {
    const result = repair(root, value, checkParsed)
    addPaths(repaired, result.repaired)
    value = result.repaired.length ? respellKeys(root, result.value, repaired) : result.value
    if (Object.is(value, result.value)) return { ...result, repaired: [...new Set(repaired)] }
  }
}
