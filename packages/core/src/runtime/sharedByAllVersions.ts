/** What every copy of the library in a page sees. Other versions rely on this shape: only add. */
interface SharedByAllVersions {
  /** Each version's own state. */
  runtimes: Record<string, unknown>
  /** A confirmation is open, and the document has one at a time. */
  confirming?: boolean
}

const holder = globalThis as { [key: symbol]: SharedByAllVersions | undefined }

export const sharedByAllVersions = (): SharedByAllVersions =>
  (holder[Symbol.for('toolmount')] ??= { runtimes: {} })
