/** Such as `Map` or `Error`. Unlike `instanceof`, it also knows an object from another frame. */
export const tagOf = (value: unknown): string => Object.prototype.toString.call(value).slice(8, -1)

export const isError = (value: unknown): boolean =>
  value instanceof Error || tagOf(value) === 'Error'
