// A schema library can accept input and still lose some of it, by stripping a key or coercing a value.
import {
  admitsKey,
  alternatives,
  declaredKeys,
  fitsShallowly,
  hasType,
  partsAt,
} from './alternatives.js'
import { allowedValues, resolveRef } from './jsonSchema.js'
import { DATE, toJsonSchema } from './toJsonSchema.js'
import type { BuiltSchema, JsonSchema, Subschema } from './types.js'
import { validate } from './validate.js'
import { fingerprint } from '../shared/fingerprint.js'
import type { Issue } from '../shared/types.js'
import { isPlainObject } from '../shared/values.js'

export const EXPECTED_DATE =
  'Expected a date and time with an offset, such as 2030-01-31T09:30:00Z.'

type Fields = Record<string, unknown>

export interface Losses {
  /** The values that became something which the agent cannot have meant. */
  coerced: Issue[]
  /** The keys that were neither declared nor passed on, each with the schemas of its object. */
  strays: { path: string; schemas: JsonSchema[] }[]
  /** The input without those keys. */
  kept: Fields
}

/** `z.coerce` reads "no" as `true`, "" as 0, `null` as 1970, and a long id as another. */
function coercionFault(schemas: JsonSchema[], sent: unknown, parsed: unknown): string | undefined {
  if (parsed instanceof Date && schemas.some(({ $comment }) => $comment === DATE.$comment)) {
    return sent instanceof Date || /^\d{4}-\d\d-\d\d/.test(String(sent)) ? undefined : EXPECTED_DATE
  }
  const types = schemas.flatMap(({ type }) => type ?? [])
  if (hasType(sent, types)) return
  const isText = typeof sent === 'string'
  if (types.includes('boolean') && isText) return 'Expected true or false.'
  if (types.includes('string') && sent === null && parsed === 'null') return 'Expected a string.'
  if (!hasType(0, types)) return
  if (parsed === 0) return 'Expected a number.'
  if (isText && Math.abs(Number(sent)) > Number.MAX_SAFE_INTEGER) return 'Too large to be exact.'
}

/** A library takes a union's first branch that fits. Its tags and required keys tell which. */
function likelyBranch(root: JsonSchema, branches: JsonSchema[], value: Fields): JsonSchema[] {
  const fitting = branches.find((branch) => {
    const schema = (branch.$ref ? resolveRef(root, branch.$ref) : branch) as JsonSchema
    const { properties = {}, required = [] } = schema
    const fitsTag = ([key, field]: [string, JsonSchema]): boolean =>
      !allowedValues(field) || value[key] === undefined || fitsShallowly(field, value[key])
    return (
      fitsShallowly(schema, value) &&
      required.every((key) => Object.hasOwn(value, key)) &&
      Object.entries(properties).every(fitsTag)
    )
  })
  return fitting ? [fitting] : branches
}

/** Compares valid input with what the schema made of it. */
export function findLosses(schema: BuiltSchema, sent: Fields, parsed: unknown): Losses {
  const root = toJsonSchema(schema, 'input')
  const coerced: Losses['coerced'] = []
  const strays: Losses['strays'] = []

  function visit(
    parts: (Subschema | undefined)[],
    value: unknown,
    output: unknown,
    path: string,
  ): unknown {
    if (value === output || value === undefined) return value
    const all = alternatives(root, parts)
    const outputs = Object(output) as Fields
    const visitChild = (schemas: JsonSchema[], child: unknown, key: string | number): unknown =>
      child === outputs[key]
        ? child
        : visit(partsAt(schemas, key), child, outputs[key], path ? `${path}.${key}` : `${key}`)
    if (Array.isArray(value)) return value.map((item, at) => visitChild(all, item, at))
    if (!isPlainObject(value)) {
      const message = coercionFault(all, value, output)
      if (message) coerced.push({ path, message })
      return value
    }

    const schemas = alternatives(root, parts, (branches) => likelyBranch(root, branches, value))
    const isFree = !schemas.some(({ properties }) => properties)
    const kept: [string, unknown][] = []
    for (const [key, child] of Object.entries(value)) {
      // A union is published as one object, so a model fills in the other choices' fields too.
      const isFiller = child === undefined || ((child ?? '') === '' && admitsKey(all, key))
      if (isFree || isFiller || Object.hasOwn(outputs, key) || admitsKey(schemas, key)) {
        kept.push([key, visitChild(schemas, child, key)])
      } else strays.push({ path: path ? `${path}.${key}` : key, schemas })
    }
    return Object.fromEntries(kept)
  }

  return { coerced, strays, kept: visit([root], sent, parsed, '') as Fields }
}

/** Whether the strays make no difference. A preprocessing step may read a key that no schema names. */
export async function areUnread(
  schema: BuiltSchema,
  sent: Fields,
  { kept }: Losses,
): Promise<boolean> {
  const without = await validate(schema, kept)
  if (without.issues) return false
  const whole = fingerprint(await validate(schema, sent))
  // A generated default differs each time anyway.
  return fingerprint(without) === whole || fingerprint(await validate(schema, sent)) !== whole
}

export const strayIssue = ({ path, schemas }: Losses['strays'][number]): Issue => ({
  path,
  message: `Unknown key. The keys here are: ${declaredKeys(schemas).join(', ') || 'none'}.`,
})
