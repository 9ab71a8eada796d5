// One tool that OpenAI or Anthropic refuses fails the whole request, so each is made acceptable.
// Only what the model is shown changes: a call is still validated against the declared schema.
import { hash } from '../retry/action.js'
import { mapSubschemas } from '../schema/jsonSchema.js'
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
function describeItems(part: Subschema): Subschema {
  if (!isRecord(part)) return part
  const schema = mapSubschemas(part, describeItems)
  const items: unknown = schema.items
  if (![schema.type].flat().includes('array') || isRecord(items)) return schema
  const isClosed = items === false
  return { ...(isClosed && { maxItems: schema.prefixItems?.length ?? 0 }), ...schema, items: {} }
}

/** The root needs no more than this, since a published one is already a single object. */
export function toProviderSchema(published: JsonSchema): JsonSchema {
  const schema = describeItems(published) as JsonSchema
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
