import { fromZod } from '@toolmount/core/zod'
import * as z from 'zod/mini'

export const Filter = fromZod(
  z.object({ status: z.enum(['open', 'closed']), limit: z._default(z.number(), 5) }),
)
