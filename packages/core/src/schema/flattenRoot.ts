import { allowedValues, canMerge, fieldSchemas } from './jsonSchema.js'
import type { JsonSchema, Subschema } from './types.js'

const toObjectForm = (part: Subschema): JsonSchema => (part === true ? {} : part || { not: {} })

export const takesObjects = (part: Subschema): boolean =>
  part !== false && ((part as JsonSchema).type?.includes('object') ?? true)

const fieldsOf = ({ properties = {} }: JsonSchema): string[] => Object.keys(properties)

const distinct = <T>(list: T[]): T[] => [
  ...new Map(list.map((each) => [JSON.stringify(each), each])).values(),
]

function fittingAll(parts: JsonSchema[]): JsonSchema {
  return distinct(parts).reduce((all, part) =>
    canMerge(all, part) ? { ...all, ...part } : { allOf: [all, part] },
  )
}

function fittingAny(parts: JsonSchema[]): JsonSchema {
  const anyOf = distinct(parts)
  if (anyOf.length === 1) return anyOf[0]!
  // The tag of a discriminated union becomes an enum.
  const untagged = distinct(anyOf.map(({ const: one, enum: several, ...rest }) => rest))
  if (untagged.length > 1 || !anyOf.every(allowedValues)) return { anyOf }
  return { ...untagged[0], enum: distinct(anyOf.flatMap((part) => allowedValues(part)!)) }
}

/** Such as `{kind: "card", number, holder?}`. */
function summarize(branch: JsonSchema): string {
  const { properties = {}, required = [] } = branch
  const fields = distinct([...fieldsOf(branch), ...required]).map((key) => {
    const values = allowedValues(properties[key] ?? {})
    const tag = values?.length === 1 ? `: ${JSON.stringify(values[0])}` : ''
    return `${key}${required.includes(key) ? '' : '?'}${tag}`
  })
  return `{${fields.join(', ')}}`
}

function mergeUnion(branches: JsonSchema[], stripsUnknown: boolean): JsonSchema {
  function fieldIn(branch: JsonSchema, key: string): JsonSchema[] {
    const [field = !stripsUnknown] = fieldSchemas(branch, key)
    return field === false ? [] : [toObjectForm(field)]
  }
  const fields = distinct(branches.flatMap(fieldsOf))
    .map((key) => [key, branches.flatMap((branch) => fieldIn(branch, key))] as const)
    .filter(([, parts]) => parts.length)
  const isClosed = (branch: JsonSchema): boolean =>
    branch.additionalProperties === false && !branch.patternProperties
  const choices = distinct(branches.map(summarize))
  return {
    description:
      choices.length > 1 ? `Send one of: ${choices.join(' or ')}.` : branches[0]?.description,
    properties: Object.fromEntries(fields.map(([key, parts]) => [key, fittingAny(parts)])),
    required: branches[0]?.required?.filter((key) =>
      branches.every(({ required }) => required?.includes(key)),
    ),
    ...(branches.every(isClosed) && { additionalProperties: false }),
  }
}

/**
 * OpenAI and Anthropic refuse a whole request for a union or an intersection at a tool's root. This
 * makes one object of it, with every field. `stripsUnknown` says that a field which a branch does
 * not name never reaches the handler, so that the branch has no say in its type.
 */
export function flattenRoot(root: Subschema, stripsUnknown: boolean): JsonSchema {
  const { allOf = [], anyOf, oneOf, not, enum: several, const: one, ...own } = toObjectForm(root)
  const flatten = (parts: Subschema[]): JsonSchema[] =>
    parts.filter(takesObjects).map((part) => flattenRoot(part, stripsUnknown))
  const unions = [anyOf, oneOf].flatMap((branches) =>
    branches ? [mergeUnion(flatten(branches), stripsUnknown)] : [],
  )
  const parts = [own, ...flatten(allOf), ...unions]
  if (parts.length === 1) return own

  const fields = distinct(parts.flatMap(fieldsOf)).map((key) => {
    const naming = parts.filter(({ properties = {} }) => Object.hasOwn(properties, key))
    return [key, fittingAll(naming.map(({ properties }) => toObjectForm(properties![key]!)))]
  })
  const required = distinct(parts.flatMap((part) => part.required ?? []))
  const description = distinct(parts.flatMap((part) => part.description ?? [])).join(' ')
  const { unevaluatedProperties, ...kept } = own
  const isClosed = unions.some(({ additionalProperties }) => additionalProperties === false)
  return {
    ...kept,
    ...(description && { description }),
    properties: Object.fromEntries(fields),
    ...(required.length > 0 && { required }),
    ...(isClosed && { additionalProperties: false }),
  }
}
