export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** Not a date, a file or an instance of some other class. */
export const isPlainObject = (value: unknown): value is Record<string, unknown> =>
  isRecord(value) && !Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value)

/** Defines its keys, so that one named `__proto__` stays data. */
export const mapValues = <From, To>(
  record: Record<string, From>,
  map: (value: From, key: string) => To,
): Record<string, To> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value, key)]))

export const messageOf = (thrown: unknown): string =>
  String((thrown as Error | undefined)?.message ?? thrown)

/** Compares lists by their text, since an inline list is a new array on each render. */
export const differs = (a: unknown, b: unknown): boolean =>
  a !== b && !(Array.isArray(a) && `${a}` === `${b}`)

export const differIn = <T>(a: T, b: T, keys: readonly (keyof T)[]): boolean =>
  keys.some((key) => differs(a[key], b[key]))

/** The lower-case words of a sentence, or of a name in snake, kebab or camel case. */
export const wordsOf = (text: string): string[] =>
  text
    .replace(/(\p{Ll}|\d)(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? []

/** `firstName` as "First name". */
export const inWords = (name: string): string =>
  wordsOf(name)
    .join(' ')
    .replace(/^./u, (letter) => letter.toUpperCase()) || name
