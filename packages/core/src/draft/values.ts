// A form's values: copying, comparing and validating them.
import { buildSchema } from '../schema/buildSchema.js'
import type { Schema, Validation } from '../schema/types.js'
import { validate } from '../schema/validate.js'
import { blobId, canonical } from '../shared/fingerprint.js'
import type { MaybePromise } from '../shared/types.js'
import { isPlainObject, mapValues } from '../shared/values.js'

export type Values = Record<string, unknown>

/** Form libraries change their values in place, and `structuredClone` refuses a Vue proxy. */
export function deepCopy<T>(value: T): T {
  if (Array.isArray(value)) return Array.from(value, deepCopy) as T
  if (value instanceof Date) return new Date(value) as T
  return isPlainObject(value) ? (mapValues(value, deepCopy) as T) : value
}

/** A form holds a cleared field as `undefined`, which ArkType's optional keys refuse. */
export const withoutUndefined = (values: Values): Values =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined))

export const valueAt = (whole: unknown, path: string[]): unknown =>
  path.reduce((value, key) => (value as Values | undefined)?.[key], whole)

const isEmptied = (value: unknown): boolean => value === null || Number.isNaN(value)

export const isBlank = (value: unknown): boolean =>
  value === undefined ||
  value === '' ||
  isEmptied(value) ||
  (Array.isArray(value) && !value.length) ||
  (isPlainObject(value) && Object.values(value).every(isBlank))

/**
 * Equal for values that look the same in a form. A mere blur or mount turns `5` into `'5'`, and
 * `undefined` into `''`, and neither is an edit. A file equals only itself.
 */
export const lookOf = (whole: unknown): string =>
  JSON.stringify([whole], (key, value: unknown) => {
    if (value instanceof Blob) return blobId(value)
    if (isBlank(value)) return undefined
    return typeof value === 'number' ? String(value) : canonical(key, value)
  })

export const differingFields = (before: object | undefined, after: object): string[] =>
  Object.keys({ ...before, ...after }).filter(
    (field) => lookOf(valueAt(before, [field])) !== lookOf(valueAt(after, [field])),
  )

/** An emptied widget holds `null`, which counts as absent where the schema refuses it. */
export function validateForm(schema: Schema, values: Values): MaybePromise<Validation> {
  const built = buildSchema(schema)
  function retryWithoutEmptied(result: Validation): MaybePromise<Validation> {
    const paths = result.issues?.map(({ path }) => path.split('.')) ?? []
    const emptied = paths.filter((path) => isEmptied(valueAt(values, path)))
    if (!emptied.length) return result
    const copy = deepCopy(values)
    for (const path of emptied) delete (valueAt(copy, path.slice(0, -1)) as Values)[path.at(-1)!]
    return validate(built, copy)
  }
  const result = validate(built, values)
  return result instanceof Promise ? result.then(retryWithoutEmptied) : retryWithoutEmptied(result)
}
