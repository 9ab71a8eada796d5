import type { Values } from '../DraftSource.js'
import { differingFields } from './compare.js'

/** The fields that look different in two sets of a form's values. */
export const changedFields = (before: object | undefined, after: object): string[] =>
  differingFields((before ?? {}) as Values, after as Values)
