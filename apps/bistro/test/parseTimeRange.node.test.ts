import { expect, test } from 'vitest'
import { parseTimeRange } from '../src/booking/parseTimeRange.js'

const meanings = {
  '11:00-15:00': [
    '11:00-15:00',
    '11-3pm',
    '11-3',
    '11am – 3pm',
    '1100-1500',
    'Lunchtime',
    '11h-15h',
  ],
  '19:00-21:00': [
    '7-9pm',
    '7-9pm tonight',
    '7-9pm this evening',
    '7pm-9',
    'tonight 7-9',
    'tonight between 7 and 9',
    ' 7 — 9 P.M. ',
    'from 7 to 9 pm',
    'between 7 and 9 in the evening',
    "7 till 9 o'clock tonight",
    '19-21',
    '１９：００～２１：００',
    '19:00:00-21:00:00',
  ],
  '19:30-20:15': ['7.30-8.15pm', '19h30-20h15', '730-815pm'],
  '12:00-14:00': ['12-2', '12-2pm', 'noon to 2'],
  '11:00-12:00': ['11-12pm', '11 until midday'],
  '11:00-11:30': ['11:00-11:30'],
  '07:00-09:00': ['07:00-09:00', '7-9am', '7-9 in the morning'],
  '21:00-24:00': [
    'after 9pm',
    'from 21:00',
    '9pm or later',
    '9-midnight',
    '9pm-12am',
    '9pm-12',
    'tonight after 9',
    '9-12 tonight',
  ],
  '00:00-14:00': ['before 2pm', 'until 14:00'],
  '19:30-20:30': ['around 8pm', '8pm-ish', 'tonight around 8', '8ish tonight'],
  '20:00-20:00': [
    'at 8pm',
    '20:00',
    'tonight at 8',
    'Tonight, 8pm',
    '8 tonight',
    'dinner at 8',
    '8 for dinner',
    'dinner tonight at 8',
    'this evening at 20:00',
  ],
  '13:00-13:00': ['lunch at 1', '1 in the afternoon'],
  '11:30-11:30': ['lunch at 11:30', 'this morning at 11.30'],
  '22:30-22:30': ['10:30 tonight', 'tonight at 10:30'],
  '17:00-24:00': ['dinner', 'this evening'],
  '00:00-24:00': ['', 'any time'],
}

test.each(Object.entries(meanings).flatMap(([range, all]) => all.map((said) => [said, range])))(
  '%j means %s',
  (said, range) => {
    const [from, to] = range.split('-')
    expect(parseTimeRange(said)).toEqual({ from, to })
  },
)

test.each([
  ['7-9', 'could mean 07:00-09:00 or 19:00-21:00'],
  ['7:30-9:00', 'could mean 07:30-09:00 or 19:30-21:00'],
  ['8-12', 'could mean 08:00-12:00 or 20:00-24:00'],
  ['at 8', 'could mean 08:00 or 20:00'],
  ['after 7', 'could mean 07:00-24:00 or 19:00-24:00'],
  ['15:00-11:00', 'ends before it starts'],
  ['10pm-1am', 'ends before it starts'],
  ...['soon', '25:00-26:00', '7:75pm', '19am', '7-8-9pm', '7pm-', 'tomorrow 7pm'].map((said) => [
    said,
    'is not a time range',
  ]),
])('%j %s', (said, problem) => {
  expect(parseTimeRange(said)).toEqual({ problem: expect.stringContaining(problem) })
})
