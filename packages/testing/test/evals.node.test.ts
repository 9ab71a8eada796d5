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
  const results = journal.events
    .filter(({ outcome, byPerson }) => outcome === 'ok' && !byPerson)
    .map(({ result }) => result)
  const expectedCall = [
    { functionName: 'get_product', arguments: { id: 'mug' } },
    { functionName: 'prepare_order', arguments: { quantity: '2' } },
    { functionName: 'place_order', arguments: { draftId: { $type: 'string' } } },
    { functionName: 'get_page_context', arguments: {} },
  ].map((call, index) => ({ ...call, mockOutput: results[index] }))
  expect(expectedCall[0].mockOutput).toMatchObject({ name: 'Crème mug' })
  expect(expectedCall[1].mockOutput.draftId).toEqual(expect.any(String))
  expect(toEvalCases(journal, ['Two mugs, please', 'Buy 2 mugs'])).toStrictEqual([
    { messages: [{ role: 'user', type: 'message', content: 'Two mugs, please' }], expectedCall },
    { messages: [{ role: 'user', type: 'message', content: 'Buy 2 mugs' }], expectedCall },
  ])
  expect(toEvalCases(JSON.stringify(journal), 'Buy 2 mugs')).toHaveLength(1)
  expect(() => toEvalCases({ version: 1, events: [] }, 'Hello')).toThrow('no successful call')
})

test('a result that the journal did not keep gives no mock output', () => {
  const call = { type: 'call', tool: 'get_log', outcome: 'ok', input: {}, omitted: ['result'] }
  const [{ expectedCall }] = toEvalCases({ version: 1, events: [call] }, 'Show the log')
  expect(expectedCall).toStrictEqual([{ functionName: 'get_log', arguments: {} }])
})

test('the test agent says that it needs a DOM', () => {
  expect(createTestAgent).toThrow('needs a DOM')
})
