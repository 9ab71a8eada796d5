import { convertModel, FAULT } from './convertModel.js'
import { DAY } from './days.js'
import { alternatives } from './alternatives.js'
import { allowedValues, resolveRef } from './jsonSchema.js'
import { DATE } from './toJsonSchema.js'
import type { BuiltSchema, JsonSchema } from './types.js'

/** The labels stay out, so that the schema does not change with the data. */
function describeChoice(root: JsonSchema, field: JsonSchema): JsonSchema {
  const schemas = alternatives(root, [field])
  const rows = schemas.map(({ items }) => items as JsonSchema | undefined)
  const isList = schemas.some(({ type }) => type?.includes('array'))
  const own = isList ? alternatives(root, rows) : schemas
  const ids = own.flatMap((each) => allowedValues(each) ?? []).filter((id) => id !== null)
  const isText = own.some(({ type }) => type?.includes('string'))
  const one: JsonSchema = { type: isText ? 'string' : ['string', 'number'] }
  const many: JsonSchema = { type: 'array', items: one }
  const takesNull = schemas.some(({ type }) => type?.includes('null'))
  const how = `${isList ? 'Each an' : 'An'} id${ids.length ? ` (${ids.join(', ')})` : ''} or a label.`
  const shape = isList ? many : one
  return {
    ...shape,
    type: takesNull ? [shape.type!, 'null'].flat() : shape.type,
    title: schemas.find(({ title }) => title)?.title,
    description: [schemas.find((each) => each.description)?.description, how].join(' ').trim(),
  }
}

function replaceAt(root: JsonSchema, schema: JsonSchema, path: string[]): JsonSchema {
  const [key, ...rest] = path
  if (key === undefined) return describeChoice(root, schema)
  const visit = (part: JsonSchema): JsonSchema => replaceAt(root, part, path)
  const { $ref, ...copy } = schema
  if ($ref) return visit({ ...(resolveRef(root, $ref) as JsonSchema), ...copy })
  for (const keyword of ['allOf', 'anyOf', 'oneOf'] as const)
    copy[keyword] &&= copy[keyword].map(visit)
  const { items, properties } = copy
  if (items && !Array.isArray(items)) copy.items = visit(items as JsonSchema)
  if (properties && Object.hasOwn(properties, key)) {
    copy.properties = { ...properties, [key]: replaceAt(root, properties[key]!, rest) }
  }
  return copy
}

/** A copy in which each of these fields takes an id or a label, whatever the form holds there. */
export const withChoices = (root: JsonSchema, names: readonly string[]): JsonSchema =>
  names.reduce((schema, name) => replaceAt(root, schema, name.split('.')), root)

/** The same for a draft with no model, whose dates are a tool's: it has no days. */
export const toolInputWithChoices = (schema: BuiltSchema, names: readonly string[]): JsonSchema =>
  JSON.parse(JSON.stringify(withChoices(convertModel(schema), names)), (key, value) => {
    if (key === FAULT) return undefined
    return value?.$comment === DAY.$comment ? { ...value, ...DATE } : value
  })
