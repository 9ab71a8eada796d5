import { isRecord } from '@toolmount/core/internal'

export interface Mismatch {
  /** Such as `items.0.price`. Empty for the result as a whole. */
  path: string
  expected: unknown
  actual: unknown
}

type Fields = Record<string, unknown>

const idOf = (field: string | undefined, value: unknown): string => JSON.stringify([field, value])

const own = (value: unknown, key: string): unknown =>
  Object.hasOwn(value as Fields, key) ? (value as Fields)[key] : undefined

/** Compares a run's results with the recorded ones, and learns the ids that are new in each run. */
export class Comparison {
  private readonly ignored: string[][]
  /** For a field and its recorded value, the value in this run. */
  private readonly renewed = new Map<string, unknown>()

  constructor(ignore: readonly string[]) {
    this.ignored = ignore.map((pattern) => pattern.split('.'))
  }

  /** Recorded arguments, with this run's ids in place of the recorded ones. */
  renew(value: unknown, field?: string): unknown {
    if (Array.isArray(value)) return value.map((item) => this.renew(item))
    if (isRecord(value)) {
      return Object.fromEntries(
        Object.entries(value).map(([key, each]) => [key, this.renew(each, key)]),
      )
    }
    return this.renewed.get(idOf(field, value)) ?? value
  }

  firstMismatch(expected: unknown, actual: unknown, path: string[] = []): Mismatch | undefined {
    const field = path.at(-1)
    const isDraftId =
      field === 'draftId' && typeof expected === 'string' && typeof actual === 'string'
    if (this.ignores(path) || (isDraftId && !this.renewed.has(idOf(field, expected)))) {
      this.renewed.set(idOf(field, expected), actual)
      return
    }

    const bothLists = Array.isArray(expected) && Array.isArray(actual)
    if (!bothLists && !(isRecord(expected) && isRecord(actual))) {
      const wanted = isDraftId ? this.renew(expected, field) : expected
      return wanted === actual ? undefined : { path: path.join('.'), expected: wanted, actual }
    }
    for (const key of new Set([...Object.keys(expected!), ...Object.keys(actual!)])) {
      const mismatch = this.firstMismatch(own(expected, key), own(actual, key), [...path, key])
      if (mismatch) return mismatch
    }
  }

  private ignores(path: string[]): boolean {
    return this.ignored.some(
      (pattern) =>
        pattern.length <= path.length &&
        pattern.every((key, index) => key === '*' || key === path.at(index - pattern.length)),
    )
  }
}
