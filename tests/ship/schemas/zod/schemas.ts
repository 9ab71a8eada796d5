import * as z from 'zod'

export const Filter = z.object({ status: z.enum(['open', 'closed']), limit: z.number().default(5) })
