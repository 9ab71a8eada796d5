const DATE = /^(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})$/
/** One number, perhaps with a currency or a unit around it. The dot of "Rs.40" is no part of it. */
const AMOUNT = /^\D*?((?:(?<!\p{L})[.,])?\d(?:[\d.,\s'’]*\d)?)\D*$/u
/** A minus that is no hyphen, or an accountant's brackets. */
const NEGATIVE = /^\D*(?<!\p{L})[-−]\D{0,4}\d|^\([^()]*\)$/u
/** "1,250" and "1.250" can each be read in two ways. */
const MAYBE_THOUSANDS = /^[1-9]\d{0,2}[.,]\d{3}$/

interface Amount {
  whole: string
  fraction: string
  decimalMark?: string
}

const digitsOf = (text: string): string => text.replace(/\D/g, '')
const numbersOf = (text: string): string[] => text.match(/\d+/g) ?? []

/** Zeros may be added in front, but not lost: they matter in a postcode. */
const isPadded = (sent: string, shown = ''): boolean => shown === sent.padStart(shown.length, '0')

/** `likelyMark` is taken for the decimal mark where the text leaves that open. */
function readAmount(text: string, likelyMark?: string): Amount | undefined {
  const number = AMOUNT.exec(text)?.[1]
  if (!number) return
  const [, whole = '', mark = '', fraction = ''] = /^(.*)([.,])(\d+)$/.exec(number) ?? []
  const isThousands = whole.includes(mark) || (MAYBE_THOUSANDS.test(number) && mark !== likelyMark)
  if (!mark || isThousands) return { whole: digitsOf(number), fraction: '' }
  return { whole: digitsOf(whole) || '0', fraction: fraction.replace(/0+$/, ''), decimalMark: mark }
}

/** The parts may come in another order, and the month as a word. */
function isSameDate(date: string, other: string): boolean {
  const partsOf = (text: string): number[] => numbersOf(text).map(Number)
  const parts = partsOf(date)
  const otherParts = partsOf(other)
  if (/\p{L}/u.test(other) && otherParts.length === 2) {
    return otherParts.every((part) => parts.includes(part))
  }
  return digitsOf(date) === other || parts.sort().join() === otherParts.sort().join()
}

function hasSameDigits(sent: string, shown: string): boolean {
  if (digitsOf(sent) === digitsOf(shown)) return true
  const [sentNumbers, shownNumbers] = [numbersOf(sent), numbersOf(shown)]
  return (
    sentNumbers.length === shownNumbers.length &&
    sentNumbers.every((number, at) => isPadded(number, shownNumbers[at]))
  )
}

/** What follows a number can scale it, as in "1.5k" and "5 pm", and a currency is part of it too. */
function keepsUnit(sent: string, shown: string): boolean {
  const currencies = [sent, shown].map((text) => /\p{Sc}/u.exec(text)?.[0])
  if (currencies.every(Boolean) && currencies[0] !== currencies[1]) return false
  const unit = /\d\s*(\p{L}+)\D*$/u.exec(sent)?.[1]?.toLowerCase()
  const words = (text: string): string[] => text.toLowerCase().match(/\p{L}+/gu) ?? []
  return !unit || words(shown).includes(unit) || words(shown).join('') === words(sent).join('')
}

/** Whether the page's version of a text has the digits, sign, decimal place and unit that were sent. */
export function keepsNumbers(sent: string, shown: string): boolean {
  if (!/\d/.test(sent)) return true
  if (DATE.test(sent)) return isSameDate(sent, shown)
  if (DATE.test(shown) && isSameDate(shown, sent)) return true
  if (NEGATIVE.test(sent) !== NEGATIVE.test(shown) || !keepsUnit(sent, shown)) return false

  // A phone mask may supply the country code.
  const withoutCode = shown.replace(/^\+\d{1,3}\D/, '')
  if (withoutCode !== shown && !sent.startsWith('+') && hasSameDigits(sent, withoutCode))
    return true

  const sentAmount = readAmount(sent, '.')
  const shownAmount = readAmount(shown, sentAmount?.decimalMark)
  if (!sentAmount || !shownAmount) return hasSameDigits(sent, shown)
  return (
    isPadded(sentAmount.whole, shownAmount.whole) && sentAmount.fraction === shownAmount.fraction
  )
}
