import { expect, test } from 'vitest'
import { revealHidden } from '../src/dialog/revealHidden.js'

const price = (locale, currency) =>
  new Intl.NumberFormat(locale, { style: 'currency', currency }).format(-1234.5)

test.each(
  `0000 0008 000D 001B 007F 0085 00AD 034F 061C 115F 180E 200B 200C 200D 200E 200F 2028 2029 202A
  202B 202C 202D 202E 2060 2066 2067 2068 2069 2800 3164 D800 FE0F FEFF FFF9 E0041 E0100`.split(
    /\s+/,
  ),
)('spells out U+%s', (code) => {
  const hidden = String.fromCodePoint(parseInt(code, 16))
  expect(revealHidden(`ad${hidden}min`)).toBe(`ad[U+${code}]min`)
  expect(revealHidden(`€1${hidden}0`)).toBe(`€1[U+${code}]0`)
})

test.each([
  [
    'tags smuggled behind an emoji',
    '🏴\u{e0068}\u{e0069}\u{e007f}',
    '🏴[U+E0068][U+E0069][U+E007F]',
  ],
  ['marks that swap groups of digits', '\u200f12 34 €', '[U+200F]12 34 €'],
  ['an override in Hebrew', 'שלום\u202e123', 'שלום[U+202E]123'],
  ['an override in a price', '\u202e12.50 €', '[U+202E]12.50 €'],
  ['a run of joiners', 'می\u200c\u200cخواهم', 'می[U+200C][U+200C]خواهم'],
])('spells out %s', (_, text, shown) => {
  expect(revealHidden(text)).toBe(shown)
})

test.each([
  'Zoë paid 1\u202f234,50\u00a0€\r\nfor\t東京',
  '👍🏽 ❤️ 👨‍👩‍👧 🏳️‍🌈 👩🏽‍💻 1️⃣ 🇸🇪 🏴󠁧󠁢󠁳󠁣󠁴󠁿',
  'שלום עולם\u200f!',
  'مرحبا بالعالم',
  'می\u200cخواهم',
  'क्\u200dष',
  price('he', 'ILS'),
  price('ar-EG', 'EGP'),
])('leaves %j as it is', (text) => {
  expect(revealHidden(text)).toBe(text)
})
