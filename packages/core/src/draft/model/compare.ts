import { canonical } from '../../shared/fingerprint.js'
import { isPlainObject, mapValues } from '../../shared/values.js'
import type { Values } from '../DraftSource.js'

/** Form libraries change their values in place, and `structuredClone` refuses a Vue proxy. */
export function deepCopy(value: unknown): unknown {
  if (Array.isArray(value)) return Array.from(value, deepCopy)
  if (value instanceof Date) return new Date(value)
  return isPlainObject(value) ? mapValues(value, deepCopy) : value
}

const isBlank = (value: unknown): boolean =>
  value === null || value === '' || Number.isNaN(value) || (Array.isArray(value) && !value.length)

/**
 * Equal for values that look the same in a form. A mere blur or mount turns `5` into `'5'`, and
 * `undefined` into `''`, and neither is an edit.
 */
export const lookOf = (whole: unknown): string =>
  JSON.stringify([whole], (key, value: unknown) => {
    if (isBlank(value)) return undefined
    return typeof value === 'number' ? String(value) : canonical(key, value)
  })

export const differingFields = (a: Values, b: Values): string[] =>
  Object.keys({ ...a, ...b }).filter((field) => lookOf(a[field]) !== lookOf(b[field]))

/** A form holds a cleared field as `undefined`, which ArkType's optional keys refuse. */
export const withoutUndefined = (values: Values): Values =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined))
