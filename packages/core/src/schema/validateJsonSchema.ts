import { Validator, type OutputUnit } from '@cfworker/json-schema'
import { isRecord, mapValues } from '../shared/values.js'
import type { Issue } from '../types.js'
import { resolveRef } from './resolveRef.js'
import { toCurrentDraft } from './toCurrentDraft.js'
import type { JsonSchema } from './types.js'
import type { Validation } from './validate.js'

/** These only say that something beneath them is wrong, which has an error of its own. */
const SUMMARIES =
  /^(\$ref|allOf|anyOf|if|(pattern|additional|unevaluated|prefix)?(properties|items))$/i

const compiled = new WeakMap<JsonSchema, (value: unknown) => Validation>()

const withoutPrototype = (_: string, value: unknown): unknown =>
  isRecord(value) ? Object.setPrototypeOf(value, null) : value

function toIssue({ keyword, instanceLocation, error }: OutputUnit): Issue {
  const steps = instanceLocation
    .split('/')
    .slice(1)
    .map((step) => decodeURI(step).replace(/~1/g, '/').replace(/~0/g, '~'))
  if (keyword === 'required') steps.push(error.slice(error.indexOf('"') + 1, -2))
  return {
    path: steps.join('.'),
    message: keyword === 'false' ? 'Unknown field.' : error.replace(/^Instance/, 'Value'),
  }
}

function toIssues(errors: OutputUnit[]): Issue[] {
  const causes = errors.filter(
    ({ keyword, error }) => !SUMMARIES.test(keyword) && !error.includes('(0 matches)'),
  )
  // A known field that is invalid is reported a second time, as if it were unknown.
  const invalid = new Set<string>()
  for (const { keyword, instanceLocation } of causes) {
    if (keyword === 'false') continue
    for (let at = instanceLocation; at; at = at.replace(/\/?[^/]*$/, '')) invalid.add(at)
  }
  return causes
    .filter(
      ({ keyword, instanceLocation }) => keyword !== 'false' || !invalid.has(instanceLocation),
    )
    .map(toIssue)
}

/** A schema library applies its defaults, and the agent is shown these just the same. */
function withDefaults(root: JsonSchema, node: JsonSchema | undefined, given: unknown): unknown {
  const { $ref, allOf = [], items, properties } = node ?? {}
  const parts = $ref ? [resolveRef(root, $ref), ...allOf] : allOf
  const value = parts.reduce((sofar, part) => withDefaults(root, part, sofar), given)
  if (Array.isArray(value) && isRecord(items)) {
    return value.map((item) => withDefaults(root, items, item))
  }
  if (!isRecord(value) || !properties) return value
  const filled = mapValues(value, (each, key) => withDefaults(root, properties[key], each))
  for (const [key, property] of Object.entries(properties)) {
    const { default: fallback } = {
      ...(property.$ref && resolveRef(root, property.$ref)),
      ...property,
    }
    if (fallback !== undefined && filled[key] === undefined) {
      filled[key] = JSON.parse(JSON.stringify(fallback))
    }
  }
  return filled
}

function compile(schema: JsonSchema): (value: unknown) => Validation {
  // It must be a copy, because the validator writes to its schema.
  const validator = new Validator(toCurrentDraft(schema) as object, '2020-12', false)
  const text = JSON.stringify(schema)
  const mentions = (word: string): boolean => text.includes(`"${word}"`)
  const hasDefaults = mentions('default')
  // The validator would find a field named `constructor` on any ordinary object.
  const reviver = Object.getOwnPropertyNames(Object.prototype).some(mentions)
    ? withoutPrototype
    : undefined

  return (value) => {
    // Through JSON, since it throws on `undefined`.
    const { valid, errors } = validator.validate(
      JSON.parse(JSON.stringify(value) ?? 'null', reviver),
    )
    if (!valid) return { issues: toIssues(errors) }
    return { value: hasDefaults ? withDefaults(schema, schema, value) : value }
  }
}

export function validateJsonSchema(schema: JsonSchema, value: unknown): Validation {
  if (!compiled.has(schema)) compiled.set(schema, compile(schema))
  return compiled.get(schema)!(value)
}
