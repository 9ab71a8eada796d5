import { NewBooking, TableSearch } from '@toolmount/api/bistro'
import { ToolError } from '@toolmount/vue'
import * as z from 'zod'
import { request } from '../api.js'
import { parseTimeRange, type TimeRange } from './parseTimeRange.js'

export const TimeSearch = TableSearch.extend({
  timeRange: z
    .string()
    .max(100)
    .default('')
    .describe(
      'In the words of the person: "11:00-15:00", "7-9pm", "lunch". Omit for the whole day.',
    ),
})

export const fetchFreeTimes = ({ date, guests }: TableSearch) =>
  request<string[]>(`/free-times?${new URLSearchParams({ date, guests: String(guests) })}`)

const minutes = (time: string) => Number(time.slice(0, 2)) * 60 + Number(time.slice(3))

/** The four of `times` that are closest to a range which holds none of them. */
function nearestTimes(times: string[], { from, to }: TimeRange) {
  const distance = (time: string) =>
    Math.max(minutes(from) - minutes(time), minutes(time) - minutes(to))
  return [...times]
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, 4)
    .sort()
}

export async function findTimes({ date, guests, timeRange }: z.infer<typeof TimeSearch>) {
  const range = parseTimeRange(timeRange)
  if ('problem' in range) throw new ToolError('invalid_input', range.problem)
  const free = await fetchFreeTimes({ date, guests })
  const times = free.filter((time) => time >= range.from && time <= range.to)
  const others = { nearestTimes: nearestTimes(free, range), otherTimesThatDay: free }
  return { date, guests, ...range, times, ...(times.length ? undefined : others) }
}

const Sitting = NewBooking.pick({ date: true, time: true, guests: true })

/** The agent hears of a taken table now, and not the person once they have checked the form. */
export async function assertFree(values: object) {
  const { data: sitting } = Sitting.safeParse(values)
  // What cannot be checked now is left to the server.
  const free = sitting && (await fetchFreeTimes(sitting).catch(() => undefined))
  if (!free || free.includes(sitting.time)) return true
  const nearest = nearestTimes(free, { from: sitting.time, to: sitting.time }).join(', ')
  throw new ToolError(
    'no_table',
    `No table for ${sitting.guests} is free then. Nearest times that day: ${nearest || 'none'}.`,
  )
}
