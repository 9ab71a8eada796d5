import * as z from 'zod'

const schemas = {
  json: (about) => ({
    type: 'object',
    properties: {
      query: { type: 'string', description: about },
      status: { type: 'string', enum: ['open', 'closed'] },
      limit: { type: 'number', minimum: 1 },
    },
    required: ['query'],
  }),
  zod: (about) =>
    z.object({
      query: z.string().describe(about),
      status: z.enum(['open', 'closed']).optional(),
      limit: z.number().min(1).optional(),
    }),
}

export const INPUT = { query: 'parcel', status: 'open', limit: 5 }

/** Everything is made anew on each call, as a definition written inside a component is. */
export const defineSearch = (name, schema, about = 'Words to look for.') => ({
  name,
  description: 'Search the tickets.',
  annotations: { readOnlyHint: true },
  inputSchema: schemas[schema](about),
  execute: ({ query }) => ({ found: query }),
})
