export const Filter = {
  type: 'object',
  properties: {
    status: { type: 'string', enum: ['open', 'closed'] },
    limit: { type: 'number', default: 5 },
  },
  required: ['status'],
} as const
