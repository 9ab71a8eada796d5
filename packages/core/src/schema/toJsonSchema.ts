// Asks each schema library for JSON Schema: with dates, and without checks that JSON cannot state.
import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec'
import { isStandard } from './buildSchema.js'
import { applyFlags } from './patterns.js'
import type { BuiltSchema, JsonSchema } from './types.js'

export type Side = 'input' | 'output'

/** The comment tells repair that the handler wants a `Date`. It is never published. */
export const DATE: JsonSchema = { type: 'string', format: 'date-time', $comment: 'Date' }

interface ZodSchema {
  _zod: { def: { type: string; pattern?: RegExp; checks?: ZodSchema[] } }
}

const zod = {
  unrepresentable: 'any',
  override({ zodSchema, jsonSchema }: { zodSchema: ZodSchema; jsonSchema: JsonSchema }) {
    const { type, checks = [] } = zodSchema._zod.def
    if (type === 'date') Object.assign(jsonSchema, DATE)
    if (/^(bigint|symbol|map|set|function|custom)$/.test(type) && !jsonSchema.type) {
      throw new Error(`JSON has no ${type}. Use a JSON type and transform it.`)
    }
    for (const check of [zodSchema, ...checks]) applyFlags(jsonSchema, check._zod.def.pattern)
  },
}

/** A schema, or an action in a schema's pipe. */
interface ValibotItem {
  kind: string
  type: string
  description?: string
  requirement?: unknown
  pipe?: ValibotItem[]
  entries?: Record<string, ValibotItem>
  item?: ValibotItem
  wrapped?: ValibotItem
  options?: ValibotItem[]
}

const KEEPS_TYPE = /^(trim|normalize|brand|flavor|readonly|filter|sort)|_(case|value)$/

/** Valibot stops reading a pipe at its first transform, and so misses a later description. */
function restoreDescription(json: JsonSchema | undefined, item: ValibotItem | undefined): void {
  if (json && item?.type === 'description') json.description = item.description
  for (const step of item?.pipe ?? []) restoreDescription(json, step)
}

const valibot = (side: Side) => ({
  overrideSchema(node: { valibotSchema: ValibotItem; jsonSchema: JsonSchema }) {
    const { type, entries = {}, item, wrapped, options } = node.valibotSchema
    const json = node.jsonSchema
    if (type === 'date') return DATE
    if (type === 'void' || type === 'undefined') return {}
    for (const key in entries) restoreDescription(json.properties![key], entries[key])
    json.anyOf?.forEach((branch, at) => restoreDescription(branch, options?.[at]))
    restoreDescription(json.items as JsonSchema, item)
    restoreDescription(type.startsWith('null') ? json.anyOf?.[0] : json, wrapped)
  },
  overrideAction(node: { valibotAction: ValibotItem; jsonSchema: JsonSchema }) {
    const { kind, type, requirement } = node.valibotAction
    const json = node.jsonSchema
    applyFlags(json, requirement)
    const isUnknown = side === 'output' && kind === 'transformation' && !KEEPS_TYPE.test(type)
    return isUnknown ? { description: json.description } : json
  },
})

const arktype = {
  fallback: { date: () => DATE, predicate: (node: { base: JsonSchema }) => node.base },
}

export const libraryOptions = (vendor: string, side: Side): Record<string, unknown> | undefined =>
  ({ zod, valibot: valibot(side), arktype })[vendor]

const converted = /* @__PURE__ */ new WeakMap<BuiltSchema, { [side in Side]?: JsonSchema }>()

export function convertAfresh(schema: StandardSchemaV1, side: Side): JsonSchema {
  const { jsonSchema, vendor } = schema['~standard'] as Partial<StandardJSONSchemaV1.Props>
  if (!jsonSchema) {
    throw new Error(
      `this ${vendor} schema has no JSON Schema. Wrap it in ${
        vendor === 'zod' ? 'fromZod() from @toolmount/core/zod' : 'toStandardJsonSchema()'
      }.`,
    )
  }
  return jsonSchema[side]({
    target: 'draft-2020-12',
    libraryOptions: libraryOptions(vendor!, side),
  })
}

/** The whole schema as JSON Schema, with its references. A library is asked only once. */
export function toJsonSchema(schema: BuiltSchema, side: Side): JsonSchema {
  if (!isStandard(schema)) return schema
  const sides = converted.get(schema) ?? {}
  converted.set(schema, sides)
  return (sides[side] ??= convertAfresh(schema, side))
}
