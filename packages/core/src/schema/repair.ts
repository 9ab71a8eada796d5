import { isRecord } from '../shared/values.js'
import { fitsShallowly, readDate, readString } from './repairScalar.js'
import { resolveRef } from './resolveRef.js'
import { DATE } from './toJsonSchema.js'
import type { JsonSchema } from './types.js'

export interface Repair {
  value: unknown
  /** The shape matches now. Bounds and refinements are left to validation. */
  fits: boolean
  /** The paths that were changed. Turning a date-time into a `Date` is no repair. */
  repaired: string[]
  /** The paths where a date was wanted and none could be read. */
  badDates: string[]
}

const leaf = (value: unknown, fits: boolean): Repair => ({
  value,
  fits,
  repaired: [],
  badDates: [],
})

/** Folds the result for a part into that of the whole, and returns the part's value. */
function absorb(whole: Repair, part: Repair, key?: string | number): unknown {
  const prefixed = (path: string): string =>
    key === undefined ? path : path ? `${key}.${path}` : `${key}`
  whole.fits &&= part.fits
  for (const path of part.repaired) whole.repaired.push(prefixed(path))
  for (const path of part.badDates) whole.badDates.push(prefixed(path))
  return part.value
}

function propertySchema(schema: JsonSchema, key: string): JsonSchema | undefined {
  if (schema.properties && Object.hasOwn(schema.properties, key)) return schema.properties[key]
  const byPattern = Object.entries(schema.patternProperties ?? {}).find(([pattern]) =>
    new RegExp(pattern, 'u').test(key),
  )
  const other = schema.additionalProperties
  return byPattern?.[1] ?? (isRecord(other) ? other : undefined)
}

function itemSchema({ prefixItems, items }: JsonSchema, index: number): JsonSchema | undefined {
  return prefixItems?.[index] ?? (Array.isArray(items) ? items[index] : items)
}

/**
 * Mends the ways in which models misspell arguments, wherever the schema leaves one reading.
 * `checkParsed` sees each value that came out of a JSON string, before it is walked.
 */
export function repair(
  root: JsonSchema,
  input: unknown,
  checkParsed: (value: unknown) => void,
): Repair {
  // Without it, nested unions would take time exponential in the input's depth.
  const memo = new Map<JsonSchema, Map<unknown, Repair>>()

  function visit(schema: JsonSchema | undefined, value: unknown): Repair {
    if (!isRecord(schema)) return leaf(value, true)
    const known = memo.get(schema) ?? new Map<unknown, Repair>()
    memo.set(schema, known)
    if (!known.has(value)) known.set(value, visitAll(schema, value))
    return known.get(value)!
  }

  function visitAll(schema: JsonSchema, value: unknown): Repair {
    const result = visitOwn(schema, value)
    const parts = [...(schema.allOf ?? []), ...(schema.$ref ? [resolveRef(root, schema.$ref)] : [])]
    for (const part of parts) result.value = absorb(result, visit(part, result.value))
    const branches = schema.anyOf ?? schema.oneOf
    if (branches) result.value = absorb(result, visitUnion(branches, result.value))
    return result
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
      if (reading === undefined) return leaf(sent, false)
      checkParsed(reading)
      result.value = reading
      result.repaired.push('')
    }
    const { value } = result
    if (Array.isArray(value)) {
      result.value = value.map((item, at) =>
        absorb(result, visit(itemSchema(schema, at), item), at),
      )
    } else if (isRecord(value) && !(value instanceof Date)) {
      result.value = visitFields(schema, value, result)
    }
    return result
  }

  function visitFields(schema: JsonSchema, fields: object, result: Repair): object {
    const required = schema.required ?? []
    const entries = Object.entries(fields).flatMap(([key, value]) => {
      const field = visit(propertySchema(schema, key), value)
      if (value !== null || field.fits || required.includes(key)) {
        return [[key, absorb(result, field, key)]]
      }
      result.repaired.push(key)
      return []
    })
    result.fits &&= required.every((key) => Object.hasOwn(fields, key))
    return Object.fromEntries(entries)
  }

  function visitUnion(branches: JsonSchema[], value: unknown): Repair {
    const tries = branches.map((branch) => visit(branch, value))
    const fitting = tries.filter(({ fits }) => fits)
    const untouched = fitting.find(({ repaired }) => !repaired.length)
    if (untouched) return untouched
    const readings = new Set(fitting.map((each) => JSON.stringify(each.value)))
    if (readings.size === 1) return fitting[0]!
    return {
      ...leaf(value, false),
      badDates: tries.flatMap(({ badDates }) => badDates).slice(0, 20),
    }
  }

  return visit({ type: 'object', allOf: [root] }, input)
}
