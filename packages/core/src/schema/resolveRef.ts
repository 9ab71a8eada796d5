import type { JsonSchema } from './types.js'

export function resolveRef(root: JsonSchema, ref: string): JsonSchema {
  const [base, ...steps] = ref.split('/')
  const target = steps.reduce<JsonSchema | undefined>(
    (node, step) =>
      node?.[decodeURIComponent(step).replace(/~1/g, '/').replace(/~0/g, '~')] as JsonSchema,
    base === '#' ? root : undefined,
  )
  if (!target) throw new Error(`$ref "${ref}" is not in the schema. Inline it.`)
  return target
}
