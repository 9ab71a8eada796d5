import * as z from 'zod'
import { validate } from '../http/validate.js'

export const idParam = validate('param', z.object({ id: z.coerce.number().int().positive() }))
