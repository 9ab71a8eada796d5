/** Both ends are `HH:MM` and included. */
export interface TimeRange {
  from: string
  to: string
}

/** In minutes since midnight. */
type Span = [from: number, to: number]

const noon = 12 * 60
const midnight = 24 * 60

const namedRanges: [RegExp, string][] = [
  [/^(any|all day|)$/, '00:00-24:00'],
  [/^morning$/, '00:00-12:00'],
  [/^lunch$/, '11:00-15:00'],
  [/^afternoon$/, '12:00-17:00'],
  [/^(dinner|evening|night|tonight)$/, '17:00-24:00'],
]

/** A part of the day takes the place of am or pm: its times lie in the 12 hours from this one. */
const dayParts: [RegExp, firstHour: number][] = [
  [/\bmorning\b/, 1],
  [/\b(lunch|afternoon)\b/, 10],
  [/\b(dinner|evening|night|tonight)\b/, 13],
]

/** Words that stretch one time into a range. */
const stretches: [RegExp, (time: number) => Span][] = [
  [/^(after|from) | (onwards?|or later)$/, (time) => [time, midnight]],
  [/^(before|by|until|till) | or earlier$/, (time) => [0, time]],
  [/^(around|about) |-? ?ish$/, (time) => [Math.max(time - 30, 0), Math.min(time + 30, midnight)]],
]

/** Reads a time range as people say it: "11:00-15:00", "7-9pm", "tonight at 8", "lunch". */
export function parseTimeRange(text: string): TimeRange | { problem: string } {
  const said = tidy(text)
  const named = namedRanges.find(([pattern]) => pattern.test(said))?.[1]
  const spans = named ? readTwoTimes(named) : readTimes(said)
  if (!spans) {
    return { problem: `"${text}" is not a time range. Write it like "7-9pm" or "11:00-15:00".` }
  }
  const [range, rival] = spans.map(([from, to]) => ({ from: clock(from), to: clock(to) }))
  if (!range) return { problem: `"${text}" ends before it starts. Keep it within one day.` }
  if (!rival) return range
  return { problem: `"${text}" could mean ${show(range)} or ${show(rival)}. Add am or pm.` }
}

const tidy = (text: string) =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\p{Pd}−~]/gu, '-')
    .replace(/([ap])\.m\.?/g, '$1m')
    .replace(/\b(at|for|in|the|this)\b|o['’]?clock|time\b|,|[.?!]\s*$/g, ' ')
    .replace(/\s+/g, ' ')
    .trim()

function readTimes(said: string): Span[] | undefined {
  const [dayPart, firstHour] = dayParts.find(([pattern]) => pattern.test(said)) ?? []
  const times = dayPart ? said.replace(new RegExp(dayPart, 'g'), '').trim() : said
  return readOneTime(times, firstHour) ?? readTwoTimes(times, firstHour)
}

function readOneTime(said: string, firstHour?: number): Span[] | undefined {
  const [words, stretch] = stretches.find(([pattern]) => pattern.test(said)) ?? []
  const times = readClock(words ? said.replace(words, '') : said, firstHour)
  return times?.map((time) => stretch?.(time) ?? [time, time])
}

function readTwoTimes(said: string, firstHour?: number): Span[] | undefined {
  const parts = said
    .replace(/^(from|between|around|about) /, '')
    .split(/-|\b(?:to|until|till|and)\b/)
  const [starts, ends] = parts.map((part) => readClock(part.trim(), firstHour))
  if (parts.length !== 2 || !starts || !ends) return undefined
  if (parts[1]?.trim() === '12' && !firstHour) ends.push(midnight)

  // The shortest reading is the one meant: "7-9pm" does not start at seven in the morning.
  const spans = starts.flatMap((from) => ends.map((to): Span => [from, to || midnight]))
  const shortest = Math.min(...spans.map(([from, to]) => to - from).filter((length) => length >= 0))
  return spans.filter(([from, to]) => to - from === shortest)
}

/** Every time that the words could mean: "7" has two readings, "7pm" and "07:00" have one. */
function readClock(said: string, firstHour?: number): number[] | undefined {
  if (said === 'noon' || said === 'midday') return [noon]
  if (said === 'midnight') return [midnight]
  const [, hours, minutes, half] =
    /^(\d\d?)(?:[:.h]?([0-5]\d)(?::00)?)? ?h?([ap]m)?$/.exec(said) ?? []
  if (!hours) return undefined

  const hour = Number(hours)
  const time = hour * 60 + Number(minutes ?? 0)
  if (time > midnight || (half === 'am' && hour > 12)) return undefined
  if (half) return [(time % noon) + (half === 'pm' ? noon : 0)]
  if (firstHour && hour >= 1 && hour <= 12) return [hour < firstHour ? time + noon : time]
  const is24Hour = hour >= 12 || hours.startsWith('0') || (hours.length === 2 && minutes)
  return is24Hour ? [time] : [time, time + noon]
}

const clock = (time: number) =>
  [Math.floor(time / 60), time % 60].map((part) => String(part).padStart(2, '0')).join(':')

const show = ({ from, to }: TimeRange) => (from === to ? from : `${from}-${to}`)
