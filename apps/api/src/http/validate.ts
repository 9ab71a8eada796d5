import { zValidator } from '@hono/zod-validator'
import type { ValidationTargets } from 'hono'
import type { ZodType } from 'zod'
import { ApiError } from './ApiError.js'

/** Checks one part of the request; the route reads it with `c.req.valid(target)`. */
export const validate = <Target extends keyof ValidationTargets, Schema extends ZodType>(
  target: Target,
  schema: Schema,
) =>
  zValidator(target, schema, (result) => {
    if (result.success) return
    const problems = result.error.issues
      .slice(0, 5)
      .map(({ path, message }) => (path.length ? `${path.join('.')}: ${message}` : message))
    throw new ApiError(400, 'invalid_input', problems.join('; '))
  })
