import type { JsonSchema, Subschema } from './types.js'

const indexes = /* @__PURE__ */ new WeakMap<JsonSchema, Map<unknown, unknown>>()

/** The part of the schema that has this `$id` or `#anchor`. */
function findNamed(root: JsonSchema, name: string): unknown {
  const index = indexes.get(root) ?? new Map<unknown, unknown>()
  function add(node: unknown): void {
    if (typeof node !== 'object' || !node) return
    const { $id, $anchor, $dynamicAnchor } = node as JsonSchema
    Object.values(node).forEach(add)
    index.set($id, node).set(`#${$anchor ?? $dynamicAnchor}`, node)
  }
  if (!index.size) add(root)
  indexes.set(root, index)
  return index.get(name)
}

export function resolveRef(root: JsonSchema, ref: string): Subschema {
  const [id, fragment = ''] = ref.split('#')
  const [anchor, ...steps] = fragment.split('/')
  const name = anchor ? `#${anchor}` : id
  const target = steps.reduce(
    (node, step) =>
      (node as JsonSchema)?.[decodeURIComponent(step).replace(/~1/g, '/').replace(/~0/g, '~')],
    name ? findNamed(root, name) : root,
  )
  if (target === undefined) throw new Error(`$ref "${ref}" is not in the schema. Inline it.`)
  return target as Subschema
}
