// A form's schema differs from a tool's: it has days, and fields such as a file that stay unseen.
import type { StandardJSONSchemaV1 } from '@standard-schema/spec'
import { messageOf } from '../shared/values.js'
import { isStandard } from './buildSchema.js'
import { DAY } from './days.js'
import { DATE, libraryOptions, toJsonSchema } from './toJsonSchema.js'
import type { BuiltSchema, JsonSchema } from './types.js'

/** This keyword says why a part has no JSON Schema, which is a fault only if the agent is shown it. */
export const FAULT = 'x-toolmount-fault'

interface Node {
  jsonSchema: JsonSchema
  valibotAction?: { metadata?: { format?: string } }
  errors?: string[]
}

type Hooks = Record<'override' | 'overrideSchema' | 'overrideAction', (node: Node) => JsonSchema>

const isDate = (json: JsonSchema): boolean => json.$comment === DATE.$comment

const zod = (usual: Hooks) => ({
  override(node: Node) {
    const json = node.jsonSchema
    const { format } = json
    try {
      usual.override(node)
    } catch (thrown) {
      json[FAULT] = messageOf(thrown)
    }
    if (format === DAY.format && isDate(json)) Object.assign(json, DAY)
  },
})

const valibot = (usual: Hooks) => ({
  overrideSchema(node: Node) {
    const json = usual.overrideSchema(node) ?? (node.errors && { [FAULT]: node.errors[0] })
    return json && { ...json }
  },
  overrideAction(node: Node) {
    const json = usual.overrideAction(node)
    const isDay = node.valibotAction?.metadata?.format === DAY.format && isDate(json)
    return isDay ? { ...json, ...DAY } : json
  },
})

const arktype = (usual: { fallback?: object }) => ({
  fallback: {
    ...usual.fallback,
    date: () => ({ ...DATE }),
    default: ({ code }: { code: string }) => ({
      [FAULT]: `JSON Schema cannot express this ${code}.`,
    }),
  },
})

/** The input side of a form's schema, as JSON Schema. */
export function convertModel(schema: BuiltSchema): JsonSchema {
  const props = isStandard(schema) ? schema['~standard'] : {}
  const { jsonSchema, vendor = '' } = props as Partial<StandardJSONSchemaV1.Props>
  const adjust = { zod, valibot, arktype }[vendor]
  if (!jsonSchema || !adjust) return toJsonSchema(schema, 'input')
  const usual = libraryOptions(vendor, 'input')
  return jsonSchema.input({
    target: 'draft-2020-12',
    libraryOptions: { ...usual, ...adjust(usual as Hooks & { fallback?: object }) },
  })
}
