import { toolMetrics } from '@toolmount/core'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { CallLog } from '../src/calls/CallLog.js'
import { createTally } from '../src/Inspector.js'

const call = (rest) => ({
  type: 'call',
  callId: 'c',
  tool: 't',
  effect: 'read',
  outcome: 'ok',
  durationMs: 1,
  at: 0,
  ...rest,
})

test.each([
  ['small arguments', 5_000, { input: { n: 1 } }],
  ['arguments just small enough to keep whole', 200, { input: 'x'.repeat(49_000) }],
  ['1 MB arguments and results', 100, { input: 'x'.repeat(1e6), result: 'y'.repeat(1e6) }],
  ['10,000 repairs a call', 2_000, { repairs: Array.from({ length: 10_000 }, (_, n) => `a.${n}`) }],
])('the log stays bounded with %s, and counts what it dropped', (_, count, values) => {
  const log = new CallLog()
  for (let n = 1; n <= count; n++) log.add(call({ ...values, callId: n }))
  expect(log.calls.length).toBeLessThanOrEqual(1_000)
  expect(JSON.stringify(log).length).toBeLessThan(2_200_000)
  expect(log.calls.length + log.dropped).toBe(count)
  expect(log.calls.at(-1).callId).toBe(count)
})

test('a value that JSON cannot carry is marked, and the call is still logged', () => {
  const log = new CallLog()
  log.add(call({ input: { n: 1n } }))
  expect(log.calls[0].input).toEqual({ text: '', clippedFrom: 0 })
})

test('the tally equals toolMetrics of all events, also for drafts that it no longer keeps', () => {
  const outcome = fc.constantFrom('ok', 'busy', 'failed', 'constructor', '__proto__')
  const actions = fc.array(fc.constantFrom('prepared', 'edited', 'committed', 'abandoned'))
  const episode = fc.record({ outcome, actions, action: fc.constantFrom('declined', 'approved') })
  fc.assert(
    fc.property(fc.array(episode, { minLength: 300, maxLength: 400 }), (episodes) => {
      const events = episodes.flatMap(({ outcome, actions, action }, n) => [
        call({ outcome }),
        { type: 'confirmation', action },
        ...actions.map((action) => ({ type: 'draft', draftId: `d${n}`, action })),
      ])
      const tally = createTally()
      events.forEach((event) => tally.add(event))
      expect(tally.totals).toEqual(toolMetrics(events))
    }),
    { numRuns: 10 },
  )
})

test.each([
  [199, 0],
  [200, 1],
])('after %i later drafts, the late commit of an abandoned one leaves %i', (later, abandoned) => {
  const tally = createTally()
  const add = (draftId, action) => tally.add({ type: 'draft', draftId, action })
  add('first', 'abandoned')
  for (let n = 0; n < later; n++) add(`d${n}`, 'prepared')
  add('first', 'committed')
  expect(tally.totals.abandonedDrafts).toBe(abandoned)
})

test('endless failure codes share one count', () => {
  const tally = createTally()
  for (let n = 0; n < 1_000; n++) tally.add(call({ outcome: `missing_${n}` }))
  expect(Object.keys(tally.totals.failures)).toHaveLength(51)
  expect(tally.totals.failures['(other)']).toBe(950)
})
