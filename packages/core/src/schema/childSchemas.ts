import { forUnicodeFlag } from './patterns.js'
import type { JsonSchema, Subschema } from './types.js'

const compiled = /* @__PURE__ */ new WeakMap<object, [RegExp, Subschema][]>()

function compilePatterns(byPattern: Record<string, Subschema>): [RegExp, Subschema][] {
  const patterns =
    compiled.get(byPattern) ??
    Object.entries(byPattern).map(([text, part]): [RegExp, Subschema] => [
      new RegExp(forUnicodeFlag(text), 'u'),
      part,
    ])
  compiled.set(byPattern, patterns)
  return patterns
}

/** The schemas that an object's schema gives one field. There are none if it does not mention it. */
export function fieldSchemas(schema: JsonSchema, key: string): Subschema[] {
  const { properties, patternProperties, additionalProperties } = schema
  const found: Subschema[] = properties && Object.hasOwn(properties, key) ? [properties[key]!] : []
  if (patternProperties) {
    for (const [pattern, part] of compilePatterns(patternProperties)) {
      if (pattern.test(key)) found.push(part)
    }
  }
  return found.length || additionalProperties === undefined ? found : [additionalProperties]
}

export function itemSchema({ prefixItems, items }: JsonSchema, at: number): Subschema | undefined {
  return prefixItems?.[at] ?? (Array.isArray(items) ? items[at] : items)
}

export const joinPath = (key: string | number, path: string): string =>
  path ? `${key}.${path}` : `${key}`
