import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { openJournal, saveJournal } from '../src/journal/savedJournal.js'

// Saved by version 1, and never to be rewritten: every later release must open it.
const file = readFileSync(new URL('../../testing/test/fixtures/journal-v1.json', import.meta.url))
const text = file.toString()
const call = { type: 'call', callId: 'a-1', tool: 'get_mug', effect: 'read', outcome: 'ok', at: 1 }
const withEvent = (event) => ({ version: 1, events: [{ type: 'draft' }, event] })

test('a version 1 file opens, and is written back the same', () => {
  const journal = openJournal(text)
  expect(journal.events).toHaveLength(14)
  expect(journal.events[0]).toMatchObject({ input: { id: 'mug' }, result: { name: 'Crème mug' } })
  expect(saveJournal(journal.events)).toEqual(journal)
})

test.each([
  ['a byte order mark', `\uFEFF${text}`],
  ['CRLF', text.replaceAll('\n', '\r\n')],
  ['blank lines around it', `\n\n${text}\n\n`],
  ['no white space', JSON.stringify(JSON.parse(text))],
])('a file with %s is the same journal', (_, variant) => {
  expect(openJournal(variant)).toEqual(JSON.parse(text))
})

test.each([
  ['it is empty', ' \n'],
  ['edited or cut short', text.slice(0, 500)],
  ['UTF-16', Buffer.from(text, 'utf16le').toString()],
  ['is a path', './journals/refund.json'],
  ['it is bytes', file],
  ['expected an object', '[]'],
  ['expected an object', undefined],
  ['version 2, which is newer', { version: 2, calls: [] }],
  ['but found none', { events: [] }],
  ['but found "1"', { version: '1', events: [] }],
  ['"events" is missing', { version: 1 }],
  ['unknown type "Call"', withEvent({ ...call, type: 'Call' })],
  ['events[1] has no "type"', withEvent(null)],
  ['events[1] is a call with no "tool"', withEvent({ ...call, tool: 7 })],
  ['events[1] is a call with no "result"', withEvent({ ...call, input: {} })],
  ['"omitted" that is not a list', withEvent({ ...call, omitted: 'input' })],
])('a damaged journal names its cause: %s', (cause, source) => {
  expect(() => openJournal(source)).toThrow(cause)
})

test('the writer leaves out the cause, and copies the values', () => {
  const result = { rows: [1] }
  const saved = saveJournal([{ ...call, input: undefined, result, cause: new Error('secret') }])
  result.rows.push(2)
  expect(saved).toStrictEqual({
    version: 1,
    events: [{ ...call, input: {}, result: { rows: [1] } }],
  })
})

test('the writer marks what it could not keep, and the reader accepts that', () => {
  const events = [
    call,
    { ...call, input: {}, result: 1n },
    { ...call, result: 1, omitted: ['input'] },
  ]
  const journal = openJournal(JSON.stringify(saveJournal(events, { dropped: 3 })))
  expect(journal).toMatchObject({
    dropped: 3,
    events: [{ omitted: ['input', 'result'] }, { omitted: ['result'] }, { omitted: ['input'] }],
  })
})
