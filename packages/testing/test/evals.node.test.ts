import { createTestAgent, toEvalCases, toEvalTools } from '@toolmount/testing'
import { expect, test } from 'vitest'
import journal from './fixtures/journal-v1.json'

test('tools are exported with the four fields that webmcp-evals reads', () => {
  const tool = { name: 'get_time', description: 'Read it.', inputSchema: { type: 'object' } }
  const outputSchema = { type: 'string' }
  expect(
    toEvalTools([
      { ...tool, title: 'Time' },
      { ...tool, outputSchema },
    ]),
  ).toStrictEqual({
    tools: [
      { ...tool, outputSchema: null },
      { ...tool, outputSchema },
    ],
  })
})

test('each prompt expects the calls that succeeded, with any draft id', () => {
  const expectedCall = [
    { functionName: 'get_product', arguments: { id: 'mug' } },
    { functionName: 'prepare_order', arguments: { quantity: '2' } },
    { functionName: 'place_order', arguments: { draftId: { $type: 'string' } } },
    { functionName: 'get_page_context', arguments: {} },
  ]
  expect(toEvalCases(journal, ['Two mugs, please', 'Buy 2 mugs'])).toStrictEqual([
    { messages: [{ role: 'user', type: 'message', content: 'Two mugs, please' }], expectedCall },
    { messages: [{ role: 'user', type: 'message', content: 'Buy 2 mugs' }], expectedCall },
  ])
  expect(toEvalCases(JSON.stringify(journal), 'Buy 2 mugs')).toHaveLength(1)
  expect(() => toEvalCases({ version: 1, events: [] }, 'Hello')).toThrow('no successful call')
})

test('the test agent says that it needs a DOM', () => {
  expect(createTestAgent).toThrow('needs a DOM')
})
