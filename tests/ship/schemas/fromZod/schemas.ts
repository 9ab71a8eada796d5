import { fromZod } from '@toolmount/core/zod'
import * as z from 'zod'

export const Filter = fromZod(
  z.object({ status: z.enum(['open', 'closed']), limit: z.number().default(5) }),
)
