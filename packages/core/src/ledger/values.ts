// A form's values: copying and comparing them.
import { blobId, canonical } from '../shared/fingerprint.js'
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

export const isEmptied = (value: unknown): boolean => value === null || Number.isNaN(value)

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

/** Says that the object at a path is one value, such as a relation's. */
export type IsWhole = (path: string[]) => boolean

/** The paths at which two values differ. A list counts as one value. */
export function changedPaths(
  before: unknown,
  after: unknown,
  isWhole: IsWhole,
  path: string[] = [],
): string[][] {
  if (lookOf(before) === lookOf(after)) return []
  if (!isPlainObject(after) || isWhole(path)) return [path]
  return Object.keys({ ...(isPlainObject(before) && before), ...after }).flatMap((key) =>
    changedPaths(valueAt(before, [key]), after[key], isWhole, [...path, key]),
  )
}

/** A path without its rows' numbers, as `fields` and `choices` write it. */
export const nameOf = (path: string[]): string => path.filter((key) => !/^\d+$/.test(key)).join('.')

export const isChoiceIn =
  ({ choices = {} }: { choices?: object }): IsWhole =>
  (path) =>
    Object.hasOwn(choices, nameOf(path))
