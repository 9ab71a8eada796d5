import { isRecord } from '../../shared/values.js'

export type Identifier = (value: unknown) => unknown

/** Gives equal JSON values one identity, so that a `Set` can compare them. Each is read once. */
export function createIdentifier(): Identifier {
  const byContent = new Map<string, { serial: number }>()
  const known = new Map<unknown, { serial: number }>()

  const spell = (value: unknown): string =>
    typeof value === 'object' && value ? `#${identifyObject(value).serial}` : JSON.stringify(value)

  function identifyObject(value: object): { serial: number } {
    if (known.has(value)) return known.get(value)!
    const content = isRecord(value)
      ? `{${Object.keys(value)
          .sort()
          .map((key) => spell(key) + spell(value[key]))}`
      : `[${(value as unknown[]).map(spell)}`
    const identity = byContent.get(content) ?? { serial: byContent.size }
    byContent.set(content, identity)
    known.set(value, identity)
    return identity
  }

  return (value) => (typeof value === 'object' && value ? identifyObject(value) : value)
}
