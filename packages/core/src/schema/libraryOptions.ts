// For each schema library: describe dates, and pass over checks that only validation can make.
import { applyFlags } from './patterns.js'
import type { JsonSchema } from './types.js'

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
