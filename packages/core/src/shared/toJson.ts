/** `JSON.stringify`, but it also throws for the values that would silently lose their content. */
export function toJson(value: unknown): string {
  if (typeof value === 'function' || typeof value === 'symbol') {
    throw new TypeError(`JSON cannot carry a ${typeof value}.`)
  }
  const refuseCollections = (_: string, each: unknown): unknown => {
    if (each instanceof Map || each instanceof Set) {
      throw new TypeError('JSON cannot carry a Map or a Set.')
    }
    return each
  }
  return JSON.stringify(value, refuseCollections) ?? 'null'
}
