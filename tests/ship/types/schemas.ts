// One input, written with each schema library.
import { fromZod } from '@toolmount/core/zod'
import { toStandardJsonSchema } from '@valibot/to-json-schema'
import { type } from 'arktype'
import * as v from 'valibot'
import * as z from 'zod'
import * as mini from 'zod/mini'
import * as z3 from 'zod/v3'

export type Parsed = { id: string; count: number }

export const zod = z.object({ id: z.string(), count: z.number().default(1) })
export const zod3 = fromZod(z3.object({ id: z3.string(), count: z3.number().default(1) }))
export const zodMini = fromZod(
  mini.object({ id: mini.string(), count: mini._default(mini.number(), 1) }),
)
export const valibot = toStandardJsonSchema(
  v.object({ id: v.string(), count: v.optional(v.number(), 1) }),
)
export const arktype = type({ id: 'string', count: 'number = 1' })
export const json = {
  type: 'object',
  properties: { id: { type: 'string' }, count: { type: 'integer', default: 1 } },
  required: ['id'],
} as const

export const named = { name: 'tool', description: 'A tool.' }
