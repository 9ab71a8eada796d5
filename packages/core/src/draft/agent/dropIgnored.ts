import { fingerprint } from '../../retry/action.js'
import { alternatives, alternativesAt } from '../../schema/jsonSchema.js'
import { toJsonSchema } from '../../schema/toJsonSchema.js'
import type { BuiltSchema, JsonSchema } from '../../schema/types.js'
import { validate } from '../../schema/validate.js'
import { isPlainObject } from '../../shared/values.js'
import type { Values } from '../DraftSource.js'

const MAX_NAMED = 20

/** Leaves out the keys that the schema strips, which a draft would show and never send. */
export async function dropIgnored(
  schema: BuiltSchema,
  sent: Values,
  parsed: unknown,
): Promise<{ values: Values; ignored?: string[] }> {
  const root = toJsonSchema(schema, 'input')
  const ignored: string[] = []

  function visit(schemas: JsonSchema[], value: unknown, output: unknown, path: string): unknown {
    const outputs = Object(output) as Values
    const visitChild = (child: unknown, key: string | number): unknown =>
      visit(alternativesAt(root, schemas, key), child, outputs[key], `${path}${key}.`)
    if (Array.isArray(value)) return value.map(visitChild)
    if (!isPlainObject(value) || !schemas.some(({ properties }) => properties)) return value
    const kept: [string, unknown][] = []
    for (const [key, child] of Object.entries(value)) {
      const isKnown = Object.hasOwn(outputs, key) || alternativesAt(root, schemas, key).length
      if (isKnown) kept.push([key, visitChild(child, key)])
      else ignored.push(path + key)
    }
    return Object.fromEntries(kept)
  }

  const values = visit(alternatives(root, [root]), sent, parsed, '') as Values
  if (!ignored.length) return { values: sent }

  // A preprocessing step may read a key that no schema names. A generated default differs anyway.
  const before = fingerprint({ value: parsed })
  const without = await validate(schema, values)
  const isRepeatable = fingerprint(await validate(schema, sent)) === before
  if (without.issues || (isRepeatable && fingerprint(without) !== before)) return { values: sent }
  return { values, ignored: ignored.slice(0, MAX_NAMED) }
}
