import { isRecord } from '../../shared/values.js'
import { toCurrentDraft } from '../toCurrentDraft.js'
import type { JsonSchema } from '../types.js'

const NOISE = /^(\$(schema|defs|id|comment|\w*[aA]nchor)|id|definitions|components)$/
const DATA = /^(const|enum|default|examples)$/

/** ArkType's is a function, and the keys are those of zod 3, zod 4 and Valibot. */
const isLibrarySchema = (value: unknown): boolean =>
  typeof value === 'function' ||
  (isRecord(value) && ('_def' in value || '_zod' in value || '~run' in value))

function refuse(): never {
  throw new Error('this is not JSON Schema. Pass one whole schema, such as z.object({...}).')
}

/** One level of a schema as model providers take it, without what only costs tokens. */
export function toPublishedForm(source: JsonSchema): JsonSchema {
  if (isLibrarySchema(source)) refuse()
  const schema = toCurrentDraft(source)
  for (const [keyword, value] of Object.entries(schema)) {
    if (DATA.test(keyword) || keyword === 'properties') continue
    if (isLibrarySchema(value)) refuse()
    const isSafeBound = value === Number.MAX_SAFE_INTEGER || value === Number.MIN_SAFE_INTEGER
    if (isSafeBound || NOISE.test(keyword)) delete schema[keyword]
  }
  return schema
}
