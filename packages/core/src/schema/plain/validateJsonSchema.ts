// The validator for plain JSON Schema, which loads on first use.
import { toJson } from '../../shared/json.js'
import type { Issue } from '../../shared/types.js'
import { isRecord, mapValues } from '../../shared/values.js'
import { admitsKey, partsAt } from '../alternatives.js'
import { tooMuchToCheck } from '../limits.js'
import type { JsonSchema, Subschema, Validation } from '../types.js'
import { Checker, compileSchema, TooManySteps } from './Checker.js'

type Container = Record<string, unknown>
type Change = [key: string, value: unknown]

const withChanges = (value: Container, changes: Change[]): Container =>
  Array.isArray(value)
    ? Object.assign([...value], Object.fromEntries(changes))
    : { ...value, ...Object.fromEntries(changes) }

/** The field's own default, or else that of the type to which it refers. */
function defaultOf(checker: Checker, field: Subschema): unknown {
  if (!isRecord(field)) return undefined
  if (field.default !== undefined) return field.default
  const { target } = checker.compiled.part(field)
  return isRecord(target) ? target.default : undefined
}

function missingDefaults(checker: Checker, schemas: JsonSchema[], fields: Container): Change[] {
  const found = new Map<string, unknown>()
  for (const { properties = {} } of schemas) {
    for (const [key, field] of Object.entries(properties)) {
      const fallback = Object.hasOwn(fields, key) ? undefined : defaultOf(checker, field)
      if (fallback !== undefined && !found.has(key) && checker.fits(field, fallback)) {
        found.set(key, JSON.parse(JSON.stringify(fallback)))
      }
    }
  }
  return [...found]
}

/**
 * A schema library applies its defaults, and the agent is shown these just the same. `given` is valid
 * JSON under `parts`, and so is the result: a default that would break the schema is left out.
 */
function fillDefaults(checker: Checker, parts: (Subschema | undefined)[], given: unknown): unknown {
  if (typeof given !== 'object' || !given) return given
  const value = given as Container
  const schemas = checker.applying(parts, value)
  if (!schemas.length) return value

  const isList = Array.isArray(value)
  const changes = isList ? [] : missingDefaults(checker, schemas, value)
  for (const [key, child] of Object.entries(value)) {
    if (typeof child !== 'object') continue
    const filled = fillDefaults(checker, partsAt(schemas, isList ? Number(key) : key), child)
    if (filled !== child) changes.push([key, filled])
  }

  /** Makes them all, or else as many of each half as it can. */
  function applyValid(sofar: Container, some: Change[]): Container {
    if (!some.length) return sofar
    const changed = withChanges(sofar, some)
    if (parts.every((part) => checker.fits(part, changed))) return changed
    if (some.length === 1) return sofar
    const half = some.length >> 1
    return applyValid(applyValid(sofar, some.slice(0, half)), some.slice(half))
  }
  return applyValid(value, changes)
}

/** Carries the defaults over from the JSON copy to the original, which may hold dates and the like. */
function copyDefaults(original: unknown, json: unknown, filled: unknown): unknown {
  if (json === filled) return original
  const [source, before] = [original, json] as [Container, Container]
  const merge = (child: unknown, key: string | number): unknown =>
    Object.hasOwn(before, key) ? copyDefaults(source[key], before[key], child) : child
  return Array.isArray(filled)
    ? filled.map(merge)
    : { ...source, ...mapValues(filled as Container, merge) }
}

/** The branches of a union often fail for the same reason. */
const distinct = (issues: Issue[]): Issue[] => [
  ...new Map(issues.map((issue) => [`${issue.path}\n${issue.message}`, issue])).values(),
]

function withinSteps(work: () => Validation): Validation {
  try {
    return work()
  } catch (thrown) {
    if (!(thrown instanceof TooManySteps)) throw thrown
    return tooMuchToCheck()
  }
}

export function validateJsonSchema(schema: JsonSchema, value: unknown): Validation {
  const json: unknown = JSON.parse(JSON.stringify(value) ?? 'null')
  const checker = new Checker(compileSchema(schema))
  return withinSteps(() => {
    const issues = checker.check(schema, json)
    if (issues.length) return { issues: distinct(issues) }
    if (!checker.compiled.hasDefaults) return { value }
    return { value: copyDefaults(value, json, fillDefaults(checker, [schema], json)) }
  })
}

/** An object whose schema has no `properties` is free in form, and keeps all its keys. */
function strip(checker: Checker, parts: (Subschema | undefined)[], value: unknown): unknown {
  if (typeof value !== 'object' || !value) return value
  const schemas = checker.applying(parts, value)
  if (!schemas.length) return value
  if (Array.isArray(value))
    return value.map((item, at) => strip(checker, partsAt(schemas, at), item))

  const isFree = !schemas.some(({ properties }) => properties)
  const isKept = (key: string): boolean =>
    isFree || admitsKey(schemas, key) || schemas.some(({ required }) => required?.includes(key))
  const kept = Object.entries(value).filter(([key]) => isKept(key))
  return mapValues(Object.fromEntries(kept), (child, key) =>
    strip(checker, partsAt(schemas, key), child),
  )
}

/** Validates a result, and leaves out the keys that the schema does not declare. */
export function validateJsonOutput(schema: JsonSchema, value: unknown): Validation {
  const json: unknown = JSON.parse(toJson(value))
  const compiled = compileSchema(schema)
  return withinSteps(() => {
    const exact = new Checker(compiled)
    if (exact.fits(schema, json)) {
      return { value: value === undefined ? value : strip(new Checker(compiled), [schema], json) }
    }
    // The fault may be only the keys that are about to go.
    const stripped = strip(new Checker(compiled, { passesUnknown: true }), [schema], json)
    const issues = exact.check(schema, stripped)
    return issues.length ? { issues: distinct(issues) } : { value: stripped }
  })
}
