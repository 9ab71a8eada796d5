import { deepCopy, isEmptied, valueAt, type Values } from '../ledger/values.js'
import { buildSchema } from '../schema/buildSchema.js'
import type { Schema, Validation } from '../schema/types.js'
import { validate } from '../schema/validate.js'
import type { MaybePromise } from '../shared/types.js'

/** An emptied widget holds `null`, which counts as absent where the schema refuses it. */
export function validateForm(schema: Schema, values: Values): MaybePromise<Validation> {
  const built = buildSchema(schema)
  function retryWithoutEmptied(result: Validation): MaybePromise<Validation> {
    const paths = result.issues?.map(({ path }) => path.split('.')) ?? []
    const emptied = paths.filter((path) => isEmptied(valueAt(values, path)))
    if (!emptied.length) return result
    const copy = deepCopy(values)
    for (const path of emptied) delete (valueAt(copy, path.slice(0, -1)) as Values)[path.at(-1)!]
    return validate(built, copy)
  }
  const result = validate(built, values)
  return result instanceof Promise ? result.then(retryWithoutEmptied) : retryWithoutEmptied(result)
}
