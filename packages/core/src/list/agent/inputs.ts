// What an agent may send to each tool of a list.
import type { StandardSchemaV1 } from '@standard-schema/spec'
import { buildSchema, isStandard } from '../../schema/buildSchema.js'
import { NO_INPUT, ownSchema } from '../../schema/ownSchemas.js'
import { publishInput } from '../../schema/publishSchema.js'
import { repair } from '../../schema/repair.js'
import { convertAfresh, toJsonSchema } from '../../schema/toJsonSchema.js'
import type { BuiltSchema, JsonSchema } from '../../schema/types.js'
import { validate } from '../../schema/validate.js'
import type { Issue } from '../../shared/types.js'
import { isRecord, mapValues } from '../../shared/values.js'
import type { AnyAction, AnyList, RowId } from '../types.js'

/** More than a person would read before they approve. */
const MAX_IDS = 100

type Fields = Record<string, unknown>

/** What the agent asks to change about the query. */
export interface QueryPatch {
  filters?: Fields
  clearFilters?: string[]
  sortBy?: string
  descending?: boolean
  page?: number
  skip?: number
}

const toResult = (value: unknown, issues: Issue[]): StandardSchemaV1.Result<unknown> =>
  issues.length
    ? { issues: issues.map(({ path, message }) => ({ path: [path], message })) }
    : { value }

/** The given ones among `names`. The call flow refuses each other key by name. */
const pickGiven = (fields: Fields, names: string[]): Fields =>
  Object.fromEntries(
    Object.entries(fields).filter(([name, value]) => names.includes(name) && value != null),
  )

/** Each filter's schema. It has no default, since a filter that is left out stays as it is. */
export function filterFields({ filters }: AnyList): Record<string, JsonSchema> {
  const { properties = {} } = filters ? publishInput(buildSchema(filters)) : {}
  return mapValues(properties, ({ default: unused, ...field }) => field)
}

/** Judges only the filters that were sent, so the schema may require others. */
async function readFilters(schema: BuiltSchema, sent: Fields): Promise<[Fields, Issue[]]> {
  // The published schema no longer says which texts are dates.
  const filters = repair(toJsonSchema(schema, 'input'), sent, () => {}).value as Fields
  const { issues = [] } = await validate(schema, filters)
  const own = issues.filter(({ path }) => Object.hasOwn(filters, path.split('.')[0]!))
  return [filters, own.map(({ path, message }) => ({ path: `filters.${path}`, message }))]
}

type Field = [schema: JsonSchema, fits: (value: unknown) => boolean, expected: string]

const wholeNumber = (minimum: number, description: string): Field => [
  { type: 'integer', minimum, description },
  (value) => Number.isSafeInteger(value) && (value as number) >= minimum,
  `a whole number from ${minimum}`,
]

function queryFields(list: AnyList): Record<string, Field> {
  const properties = filterFields(list)
  const names: unknown[] = Object.keys(properties)
  const sortable: unknown[] = [...(list.sortBy ?? [])]
  return {
    ...(names.length > 0 && {
      filters: [
        { type: 'object', properties, description: 'The others stay.' },
        isRecord,
        'an object',
      ],
      clearFilters: [
        { type: 'array', items: { type: 'string', enum: names }, description: 'Filters to unset.' },
        (value) => Array.isArray(value) && value.every((name) => names.includes(name)),
        `a list of: ${names.join(', ')}`,
      ],
    }),
    ...(sortable.length > 0 && {
      sortBy: [
        { type: 'string', enum: sortable, description: 'The column to sort by.' },
        (value) => sortable.includes(value),
        `one of: ${sortable.join(', ')}`,
      ],
      descending: [
        { type: 'boolean', description: 'Whether the largest or latest comes first.' },
        (value) => typeof value === 'boolean',
        'true or false',
      ],
    }),
    page: wholeNumber(1, 'A new filter goes to page 1.'),
    skip: wholeNumber(0, 'Rows to pass over, to read those `omitted`.'),
  }
}

export function queryInput(list: AnyList): BuiltSchema {
  const fields = queryFields(list)
  return ownSchema(
    () => ({
      type: 'object',
      description: 'Send only what is to change, or nothing to read the rows on screen.',
      properties: mapValues(fields, ([schema]) => schema),
    }),
    async (sent) => {
      const patch = pickGiven(sent as Fields, Object.keys(fields))
      const issues = Object.entries(fields)
        .filter(([name, [, fits]]) => name in patch && !fits(patch[name]))
        .map(([path, [, , expected]]) => ({ path, message: `Expected ${expected}.` }))
      if (issues.length || !patch.filters) return toResult(patch, issues)

      const given = pickGiven(patch.filters as Fields, Object.keys(filterFields(list)))
      const [filters, faults] = await readFilters(buildSchema(list.filters!), given)
      return toResult({ ...patch, filters }, faults)
    },
  )
}

const ID: JsonSchema = { anyOf: [{ type: 'string' }, { type: 'number' }] }

export const isId = (value: unknown): value is RowId => /^(string|number)$/.test(typeof value)

export function openInput(listName: string): BuiltSchema {
  const description = `The id of a row from ${listName}.`
  return ownSchema(
    () => ({ type: 'object', properties: { id: { ...ID, description } }, required: ['id'] }),
    (sent) => {
      const { id } = sent as Fields
      return toResult({ id }, isId(id) ? [] : [{ path: 'id', message: 'Expected one id.' }])
    },
  )
}

/** `ids`, beside the fields of the action's own schema. */
export function actionInput(listName: string, action: AnyAction): BuiltSchema {
  if (!action.title || !action.each === !action.execute) {
    throw new Error('an action needs a `title`, and either `execute` or `each`.')
  }
  const own = buildSchema(action.inputSchema ?? NO_INPUT)
  const description = `The ids of rows from ${listName}.`
  const ids = { type: 'array', items: ID, minItems: 1, maxItems: MAX_IDS, description }

  function toJson(): JsonSchema {
    const {
      properties,
      required = [],
      ...rest
    } = isStandard(own) ? convertAfresh(own, 'input') : own
    if (properties?.ids) throw new Error('`ids` is taken. Give the field another name.')
    return {
      type: 'object',
      ...rest,
      properties: { ids, ...properties },
      required: ['ids', ...required],
    }
  }

  return ownSchema(toJson, async (sent) => {
    const { ids, ...fields } = sent as Fields
    const result = await validate(own, action.inputSchema ? fields : {})
    const fits = Array.isArray(ids) && ids.length > 0 && ids.length <= MAX_IDS && ids.every(isId)
    const issues = fits ? [] : [{ path: 'ids', message: `Expected 1 to ${MAX_IDS} ids.` }]
    if (result.issues) return toResult(undefined, [...issues, ...result.issues])
    return toResult({ ids, ...(result.value as Fields) }, issues)
  })
}
