import type { Validation } from './types.js'

export const MAX_FOUND_ISSUES = 1000

/** For one repair or one validation. A step is one value held against one part of the schema. */
export const MAX_STEPS = 1_000_000

export const tooMuchToCheck = (): Validation => ({
  issues: [{ path: '', message: 'Too much to check at once. Send less in one call.' }],
})
