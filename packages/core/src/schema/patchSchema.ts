import { mapValues } from '../shared/values.js'
import { isStandard } from './buildSchema.js'
import { convertModel, FAULT } from './convertModel.js'
import { DAY } from './days.js'
import { flattenRoot } from './flattenRoot.js'
import { alternatives } from './alternatives.js'
import { mapSubschemas, resolveRef } from './jsonSchema.js'
import { ownSchema } from './ownSchemas.js'
import { withoutSecrets } from './secrets.js'
import { DATE } from './toJsonSchema.js'
import type { BuiltSchema, JsonSchema, Subschema } from './types.js'
import { withChoices } from './withChoices.js'

/** The comment tells it from a form's own field of that name. It is never published. */
export const CLEAR_FIELDS: JsonSchema = {
  type: 'array',
  items: { type: 'string' },
  description: 'Optional fields to empty, which null does not do.',
  $comment: 'Clear',
}

export const takesNull = ({ type, nullable, enum: values }: JsonSchema): unknown =>
  type?.includes('null') || nullable || values?.includes(null)

/** Where the patch keeps the form's whole schema, for references to point into. */
const MODEL = '#/$defs/model'

const patches = /* @__PURE__ */ new WeakMap<BuiltSchema, { key: string; patch: BuiltSchema }>()

/** A copy with no defaults, whose references lead to `MODEL`. */
function rewrite(schema: Subschema): Subschema {
  if (typeof schema !== 'object') return schema
  const { default: unused, ...copy } = mapSubschemas(schema, rewrite)
  for (const keyword of ['$defs', 'definitions']) {
    const properties = copy[keyword] as JsonSchema['properties']
    if (properties) copy[keyword] = mapSubschemas({ properties }, rewrite).properties
  }
  if (copy.$ref) copy.$ref = copy.$ref.replace(/^#(?=\/|$)/, () => MODEL)
  // ArkType adds its metadata after the conversion.
  if (copy.$comment === DATE.$comment && copy.format === DAY.format) return { ...copy, ...DAY }
  return copy
}

/** Follows the references between the root and its fields. */
function inlineRoot(root: JsonSchema, schema: JsonSchema): JsonSchema {
  const { $ref, ...own } = schema
  const inline = (part: JsonSchema): JsonSchema => inlineRoot(root, part)
  const allOf = [...(own.allOf ?? []), ...($ref ? [resolveRef(root, $ref) as JsonSchema] : [])]
  return {
    ...own,
    allOf: allOf.map(inline),
    anyOf: own.anyOf?.map(inline),
    oneOf: own.oneOf?.map(inline),
  }
}

function assertDescribed(root: JsonSchema, name: string, field: JsonSchema): void {
  const seen = new Set<Subschema>()
  function visit(schema: Subschema): Subschema {
    if (typeof schema !== 'object' || seen.has(schema)) return schema
    seen.add(schema)
    if (schema[FAULT]) {
      throw new Error(`"${name}": ${schema[FAULT] as string} Or leave it out of \`fields\`.`)
    }
    if (schema.$ref) visit(resolveRef(root, schema.$ref))
    return mapSubschemas(schema, visit)
  }
  visit(field)
}

/** An object is merged into the form's, so it requires nothing. A list's rows are sent whole. */
function loosen(root: JsonSchema, schema: JsonSchema, refs: string[] = []): JsonSchema {
  const { $ref, required, minProperties, oneOf, anyOf = oneOf, ...own } = schema
  if (refs.includes($ref!) || !alternatives(root, [schema]).some((each) => each.properties)) {
    return schema
  }
  const visit = (part: JsonSchema): JsonSchema => loosen(root, part, $ref ? [...refs, $ref] : refs)
  if ($ref) return visit({ ...(resolveRef(root, $ref) as JsonSchema), ...own })
  return {
    ...own,
    properties: own.properties && mapValues(own.properties, visit),
    allOf: own.allOf?.map(visit),
    anyOf: anyOf?.map(visit),
  }
}

function toPatch(
  schema: BuiltSchema,
  fields?: readonly string[],
  choices: string[] = [],
): JsonSchema {
  const whole = withChoices(convertModel(schema), choices)
  const model = rewrite(withoutSecrets(whole, fields)) as JsonSchema
  const root: JsonSchema = { $defs: { model } }
  const { properties = {}, required } = flattenRoot(inlineRoot(root, model), isStandard(schema))
  const isNested = (name: string): boolean =>
    !Object.hasOwn(properties, name) && fields!.some((field) => name.startsWith(`${field}.`))
  const names = fields?.filter((name) => !isNested(name)) ?? Object.keys(properties)
  const entries = names.map((name): [string, JsonSchema] => {
    if (!Object.hasOwn(properties, name)) throw new Error(`the schema has no field "${name}".`)
    const field = properties[name]!
    assertDescribed(root, name, field)
    return [name, loosen(root, field)]
  })
  const offered = Object.fromEntries(entries)
  // An agent pays for each word of each listing, so it is told only what applies to this form.
  const kinds = alternatives(root, Object.values(offered))
  const hasObjects = kinds.some((each) => each.properties || each.additionalProperties)
  const hasLists = kinds.some(({ type }) => type?.includes('array'))
  const canClear =
    hasObjects || kinds.some(takesNull) || names.some((name) => !required?.includes(name))
  const sentences = [
    'Send only the fields to change, or none to read the form.',
    hasObjects && 'An object is merged, and its fields are cleared as parent.field.',
    hasLists && 'A list is replaced whole.',
  ]
  return {
    ...root,
    type: 'object',
    description: sentences.filter(Boolean).join(' '),
    properties: canClear
      ? { ...offered, clearFields: offered.clearFields ?? CLEAR_FIELDS }
      : offered,
    additionalProperties: false,
  }
}

/**
 * Describes a change to some of `fields`. It validates nothing, since a patch is judged as part of
 * the form that it changes.
 */
export function patchSchema(
  schema: BuiltSchema,
  fields?: readonly string[],
  choices?: string[],
): BuiltSchema {
  const key = JSON.stringify([fields, choices])
  const known = patches.get(schema)
  if (known?.key === key) return known.patch
  const json = toPatch(schema, fields, choices)
  const patch = ownSchema(
    () => json,
    (value) => ({ value }),
  )
  // A plain schema may be changed in place.
  if (isStandard(schema)) patches.set(schema, { key, patch })
  return patch
}
