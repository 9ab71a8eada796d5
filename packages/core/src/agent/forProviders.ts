// One tool that a model provider refuses fails the whole request, so each is made acceptable.
// Only what the model is shown changes: a call is still validated against the declared schema.
import { hash } from '../retry/action.js'
import { mapSubschemas } from '../schema/jsonSchema.js'
import { hasLookaround } from '../schema/patterns.js'
import type { JsonSchema, Subschema } from '../schema/types.js'
import { isRecord } from '../shared/values.js'

const MAX_LENGTH = 64
const HASH_LENGTH = 8
const TOOL_NAME = /^[\w-]{1,64}$/
/** Anthropic's rule, which a form's `user[email]` breaks. */
const PARAMETER_NAME = /^[\w.-]{1,64}$/

/** It always ends in a hash, so that it does not depend on which other names there are. */
function toAlias(name: string): string {
  const readable = name.replace(/[^\w-]/g, '_').slice(0, MAX_LENGTH - HASH_LENGTH - 1)
  return `${readable}_${hash(name).slice(-HASH_LENGTH)}`
}

export const toolAlias = (name: string): string => (TOOL_NAME.test(name) ? name : toAlias(name))

const parameterAlias = (key: string): string => (PARAMETER_NAME.test(key) ? key : toAlias(key))

const mapKeys = <T>(record: Record<string, T>, map: (key: string) => string): Record<string, T> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [map(key), value]))

/** OpenAI wants a schema object as the `items` of every list, a tuple included. */
function describeItems(schema: JsonSchema): JsonSchema {
  const items: unknown = schema.items
  if (![schema.type].flat().includes('array') || isRecord(items)) return schema
  const isClosed = items === false
  return { ...(isClosed && { maxItems: schema.prefixItems?.length ?? 0 }), ...schema, items: {} }
}

/** Takes out the limits that Gemini or OpenAI refuses, and says them in the description. */
function describeLimits(limited: JsonSchema): JsonSchema {
  const { exclusiveMinimum: above, exclusiveMaximum: below, ...schema } = limited
  const notes: string[] = []
  const isInteger = schema.type === 'integer'
  if (typeof above === 'number') {
    schema.minimum = Math.max(
      isInteger ? Math.floor(above) + 1 : above,
      Number(schema.minimum ?? above),
    )
    if (!isInteger) notes.push(`Greater than ${above}.`)
  }
  if (typeof below === 'number') {
    schema.maximum = Math.min(
      isInteger ? Math.ceil(below) - 1 : below,
      Number(schema.maximum ?? below),
    )
    if (!isInteger) notes.push(`Less than ${below}.`)
  }
  const values = schema.const === '' ? [''] : schema.enum
  if (values?.includes('')) {
    notes.push(`One of: ${values.map((value) => JSON.stringify(value)).join(', ')}.`)
    if (values.every((value) => typeof value === 'string')) schema.type ??= 'string'
    delete schema.enum
    delete schema.const
  }
  if (hasLookaround(schema.pattern)) {
    // A format, such as `email`, says it better.
    if (!schema.format) notes.push(`Matches /${schema.pattern}/.`)
    delete schema.pattern
  }
  if (notes.length) schema.description = [schema.description, ...notes].filter(Boolean).join(' ')
  return schema
}

const makeAcceptable = (part: Subschema): Subschema =>
  isRecord(part) ? describeLimits(describeItems(mapSubschemas(part, makeAcceptable))) : part

/** The root needs no more than this, since a published one is already a single object. */
export function toProviderSchema(published: JsonSchema): JsonSchema {
  const schema = makeAcceptable(published) as JsonSchema
  return {
    ...schema,
    properties: mapKeys(schema.properties ?? {}, parameterAlias),
    ...(schema.required && { required: schema.required.map(parameterAlias) }),
  }
}

/** Gives the parameters that were shown under an alias their declared names back. */
export function fromProviderInput(input: unknown, { properties = {} }: JsonSchema): unknown {
  if (!isRecord(input)) return input
  const declared = new Map(Object.keys(properties).map((key) => [parameterAlias(key), key]))
  return mapKeys(input, (key) => declared.get(key) ?? key)
}
