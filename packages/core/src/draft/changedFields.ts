// A file of its own, since what an entry re-exports and lazy code imports comes with every app.
import { differingFields } from '../ledger/values.js'

/** The fields that look different in two sets of a form's values. */
export const changedFields = (before: object | undefined, after: object): string[] =>
  differingFields(before, after)
