import * as z from 'zod'
import { validate } from '../http/validate.js'

const error = 'Use a whole number above zero.'

export const idParam = validate(
  'param',
  z.object({ id: z.coerce.number({ error }).int({ error }).positive({ error }) }),
)
