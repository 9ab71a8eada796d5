import type { Validation } from './types.js'

/** The characters of JSON that a published schema may take, unless its source is itself longer. */
export const MAX_SCHEMA_LENGTH = 32_768

export const MAX_FOUND_ISSUES = 1000

/** For one repair or one validation. A step is one value held against one part of the schema. */
export const MAX_STEPS = 1_000_000

export const tooMuchToCheck = (): Validation => ({
  issues: [{ path: '', message: 'Too much to check at once. Send less in one call.' }],
})
