// JSON that loses nothing on its way out of the page.
import { isRecord } from './values.js'

/** Such as `Map` or `Error`. Unlike `instanceof`, it also knows an object from another frame. */
export const tagOf = (value: unknown): string => Object.prototype.toString.call(value).slice(8, -1)

export const isError = (value: unknown): boolean =>
  value instanceof Error || tagOf(value) === 'Error'

/** A Vue ref stands for its value. The core does not import Vue, so it goes by Vue's own mark. */
export const unref = (value: unknown): unknown =>
  isRecord(value) && value.__v_isRef === true ? value.value : value

/** Whether an object keeps its content where JSON does not look: in slots, getters or `#fields`. */
function hidesContent(value: object): boolean {
  // A form's values hold an empty file for each file input with nothing chosen.
  if (/^(File|Blob)$/.test(tagOf(value))) return (value as Blob).size > 0
  if (isError(value) || /^(Map|Set|Promise|Response)$/.test(tagOf(value))) return true
  if (Object.keys(value).length) return false
  const prototype: object | null = Object.getPrototypeOf(value)
  const isInstance = !!prototype && !!Object.getPrototypeOf(prototype)
  return isInstance && (tagOf(value) !== 'Object' || Reflect.ownKeys(prototype).length > 1)
}

type Convert = (value: unknown) => unknown

function keepContent(key: string, given: unknown, convert: Convert): unknown {
  const held = convert(unref(given))
  // `JSON.stringify` has asked the ref for its `toJSON`, but not the value in it.
  const value =
    held !== given && isRecord(held) && held.toJSON instanceof Function ? held.toJSON() : held
  if (isRecord(value) && hidesContent(value)) {
    const kind = value.constructor?.name ?? tagOf(value)
    throw new TypeError(`JSON cannot carry the ${kind}${key && ` at "${key}"`}.`)
  }
  return value
}

/** `JSON.stringify`, but it also throws for the values that would silently lose their content. */
export function toJson(value: unknown, convert: Convert = (each) => each): string {
  if (typeof value === 'function' || typeof value === 'symbol') {
    throw new TypeError(`JSON cannot carry a ${typeof value}.`)
  }
  return JSON.stringify(value, (key, each) => keepContent(key, each, convert)) ?? 'null'
}
