// Reads an agent's prepare: a patch to a model, or all the values of a draft that has none.
import type { Call } from '../../call/Call.js'
import { invalidInput, MAX_ISSUES } from '../../call/failure.js'
import { checkSize, EXPECTED_OBJECT, parseInput } from '../../call/input.js'
import { valueAt, withoutUndefined, type Values } from '../../ledger/values.js'
import { buildSchema, isStandard } from '../../schema/buildSchema.js'
import { mapDays, readDay } from '../../schema/days.js'
import { alternatives, alternativesAt } from '../../schema/alternatives.js'
import { allowedValues } from '../../schema/jsonSchema.js'
import { areUnread, EXPECTED_DATE, findLosses } from '../../schema/losses.js'
import { ownSchema } from '../../schema/ownSchemas.js'
import { CLEAR_FIELDS, patchSchema, takesNull } from '../../schema/patchSchema.js'
import { repair, repairWithKeys } from '../../schema/repair.js'
import { withoutSecrets } from '../../schema/secrets.js'
import { convertAfresh, toJsonSchema } from '../../schema/toJsonSchema.js'
import type { BuiltSchema, JsonSchema, Schema } from '../../schema/types.js'
import { validate } from '../../schema/validate.js'
import { toolInputWithChoices } from '../../schema/withChoices.js'
import { isPlainObject, isRecord, mapValues } from '../../shared/values.js'
import type { DraftOptions } from '../types.js'
import { validateForm } from '../validateForm.js'
import { DraftView } from './DraftView.js'

const EXPECTED_DAY = 'Expected a day, such as 2030-01-31.'
/** It is the same for a field that is hidden and for one that does not exist. */
const UNKNOWN_FIELD = 'This tool has no such field. Send only those in its input schema.'
const WRONG_SHAPE = 'It does not match this field in the input schema.'

/** A prepare that has been read and found valid. */
export interface Prepare {
  /** The top-level fields that it would write over `current`, each whole. */
  fieldsFor(current: Values): Values
  ignored?: string[]
}

const refuse = (path: string, message: string): never => {
  throw invalidInput([{ path, message }])
}

/** The prepare tool's input. With no model it is the schema, less the fields that are hidden. */
export function prepareInput(options: DraftOptions<Schema>): BuiltSchema {
  const { model, fields } = options
  const schema = buildSchema(options.schema)
  const choices = Object.keys(options.choices ?? {})
  if (model) return patchSchema(schema, fields, choices)
  const json = choices.length
    ? toolInputWithChoices(schema, choices)
    : toJsonSchema(schema, 'input')
  if (!choices.length && withoutSecrets(json, fields) === json) return schema
  const isShared = isStandard(schema) && !choices.length
  return ownSchema(
    () => withoutSecrets(isShared ? convertAfresh(schema, 'input') : json, fields),
    async (sent) => {
      const view = new DraftView(options, () => true)
      const result = await validate(schema, view.visible(sent))
      // A rule about the whole may be waiting for a hidden field.
      const own = result.issues?.filter((issue) => !view.hidesIssue(issue))
      if (!own?.length) return { value: result.issues ? {} : result.value }
      return { issues: own.map(({ path, message }) => ({ path: [path], message })) }
    },
  )
}

/** A hidden field is not searched for, and is left for the caller to refuse or name. */
async function resolveChoices(
  call: Call,
  view: DraftView,
  sent: Values,
  current: Values,
): Promise<Values> {
  return { ...sent, ...(await view.choices.resolve(call, view.shownFields(sent), current)) }
}

/** With no model, a prepare replaces all values but the hidden ones. `onSent` gets those it keeps. */
export async function readWhole(
  call: Call,
  options: DraftOptions<Schema>,
  view: DraftView,
  current: Values,
  onSent: (values: Values) => void,
): Promise<Prepare> {
  const schema = call.declaration.description!.input
  const { sent, value } = await parseInput(call, {
    namesStrays: true,
    resolve: options.choices && ((given) => resolveChoices(call, view, given, current)),
  })
  const ignored: string[] = []
  let values = new DraftView(options, () => true).visible(sent, (path) =>
    ignored.push(path.join('.')),
  )
  // A draft would show the keys that the schema strips, and never send them.
  const losses = findLosses(schema, values, value)
  if (losses.strays.length && (await areUnread(schema, values, losses))) {
    values = losses.kept
    ignored.push(...losses.strays.map(({ path }) => path))
  }
  onSent(values)
  return {
    fieldsFor: (current) => ({
      ...mapValues(current, () => undefined),
      ...view.keepHidden(values, current),
    }),
    ignored: ignored.length ? ignored.slice(0, MAX_ISSUES) : undefined,
  }
}

/** Lays a patch over a form's values, and notes the paths that it writes. */
class Merge {
  readonly paths: string[] = []
  readonly #view: DraftView

  constructor(view: DraftView) {
    this.#view = view
  }

  /** The fields of `old` that change. `null` leaves a field alone. */
  changesTo(old: Values, sent: Values, path: string[] = []): Values {
    const changes = mapValues(sent, (value, key) => this.#merge(old[key], value, [...path, key]))
    return withoutUndefined(changes)
  }

  /** A field that can be `null` is, since a server would take a missing key for no change. */
  clear(old: Values, path: string[], depth = 0): Values {
    const key = path[depth]!
    const inner = old[key]
    if (depth === path.length - 1) {
      this.paths.push(path.join('.'))
      return { [key]: this.#schemasAt(path).some(takesNull) ? null : undefined }
    }
    if (Array.isArray(inner))
      refuse(path.join('.'), 'Send the whole list to change one of its rows.')
    if (!isRecord(inner)) return {}
    return { [key]: withoutUndefined({ ...inner, ...this.clear(inner, path, depth + 1) }) }
  }

  #merge(old: unknown, sent: unknown, path: string[]): unknown {
    if (sent === null) return undefined
    const isMerged = this.#isMerged(sent, path)
    if (isMerged && isRecord(old) && !this.#changesKind(old, sent, path)) {
      const changes = this.changesTo(old, sent, path)
      return Object.keys(changes).length ? { ...old, ...changes } : undefined
    }
    const value = isMerged
      ? this.#withoutFillers(sent, path)
      : this.#view.keepHidden(sent, old, path)
    if (value !== undefined) this.paths.push(path.join('.'))
    return value
  }

  #isMerged(sent: unknown, path: string[]): sent is Values {
    return isPlainObject(sent) && !this.#view.isChoice(path)
  }

  /** A new object keeps a `null` only where it needs one. One with nothing else means nothing. */
  #withoutFillers(sent: Values, path: string[]): Values | undefined {
    const schemas = this.#schemasAt(path)
    const needsNull = (key: string): boolean =>
      schemas.some(({ required }) => required?.includes(key)) &&
      this.#schemasAt([...path, key]).some(takesNull)
    const values = withoutUndefined(
      mapValues(sent, (value, key) => {
        if (this.#isMerged(value, [...path, key]))
          return this.#withoutFillers(value, [...path, key])
        return value === null && !needsNull(key) ? undefined : value
      }),
    )
    return Object.values(values).some((value) => value !== null) ? values : undefined
  }

  /** Whether a union's discriminator changes, so that the old keys no longer belong. */
  #changesKind(old: Values, sent: Values, path: string[]): boolean {
    const { root } = this.#view
    const branches = this.#schemasAt(path).filter(({ properties }) => properties)
    return Object.entries(sent).some(([key, value]) => {
      const tags = branches
        .map((branch) => alternativesAt(root, [branch], key).flatMap((s) => allowedValues(s) ?? []))
        .filter(({ length }) => length)
      const hasBoth = (tag: unknown[]): boolean => tag.includes(value) && tag.includes(old[key])
      return tags.length > 1 && value !== null && old[key] !== undefined && !tags.some(hasBoth)
    })
  }

  #schemasAt(path: string[]): JsonSchema[] {
    const { root } = this.#view
    return path.reduce(
      (schemas, key) => alternativesAt(root, schemas, key),
      alternatives(root, [root]),
    )
  }
}

/** Turns an agent's input into a change to the form, or throws `invalid_input`. */
export async function readPatch(
  call: Call,
  schema: Schema,
  view: DraftView,
  current: Values,
): Promise<Prepare> {
  const json = view.patchJson
  const input = call.arrival.input ?? {}
  checkSize(input)
  const repaired = repairWithKeys(json, input, checkSize)
  if (!isRecord(repaired.value)) return refuse('', EXPECTED_OBJECT)
  call.noteRepairs(repaired.repaired)

  const { clearFields, ...rest } = repaired.value
  const isOwnField =
    (json.properties!.clearFields ?? CLEAR_FIELDS).$comment !== CLEAR_FIELDS.$comment
  const given = withoutUndefined(isOwnField ? repaired.value : rest)
  const cleared = (isOwnField ? undefined : clearFields) ?? []
  if (!Array.isArray(cleared) || cleared.some((path) => typeof path !== 'string')) {
    return refuse('clearFields', 'Expected a list of field names.')
  }
  const clearedPaths = (cleared as string[]).map((path) =>
    Object.hasOwn(json.properties!, path) ? [path] : path.split('.'),
  )
  for (const path of clearedPaths) {
    if (view.hides(path)) refuse(path.join('.'), UNKNOWN_FIELD)
    if ((valueAt(given, path) ?? null) !== null)
      refuse(path.join('.'), 'It is both set and cleared.')
  }
  const visible = view.visible(given, (path, value) => {
    if (value !== null) refuse(path.join('.'), UNKNOWN_FIELD)
  })

  // Said in our own words, since the library would ask for a `Date`, which no agent can send.
  const badDates = new Map(repaired.badDates.map((path) => [path, EXPECTED_DATE]))
  const named = mapDays(json, visible, (value, path) => {
    const day = typeof value === 'string' ? readDay(value) : value
    if (value && !(day instanceof Date)) badDates.set(path, EXPECTED_DAY)
    return day ?? value
  })

  const sent = await resolveChoices(call, view, named, current)

  function fieldsFor(old: Values, merge = new Merge(view)): Values {
    const fields = merge.changesTo(old, sent)
    for (const path of clearedPaths) Object.assign(fields, merge.clear({ ...old, ...fields }, path))
    return fields
  }

  // A fault that the form had before is no reason to refuse the patch.
  const merge = new Merge(view)
  const patched = withoutUndefined({ ...current, ...fieldsFor(current, merge) })
  const result = await validateForm(schema, patched)
  const { issues = [] } = result
  const { coerced } = findLosses(json, named, result.issues ? undefined : result.value)
  const own = [...issues, ...coerced].filter(
    (issue) =>
      merge.paths.some((path) => `${issue.path}.`.startsWith(`${path}.`)) &&
      !view.hidesIssue(issue),
  )
  if (own.length) {
    throw invalidInput(
      own.map(({ path, message }) => ({ path, message: badDates.get(path) ?? message })),
    )
  }
  // A union reports at its own path, whichever of its fields is at fault.
  for (const [field, value] of Object.entries(repaired.fits ? {} : visible)) {
    const isBlamed = issues.some(({ path }) => !path || path === field)
    if (isBlamed && !repair(json, { [field]: value }, checkSize).fits) refuse(field, WRONG_SHAPE)
  }
  return { fieldsFor }
}
