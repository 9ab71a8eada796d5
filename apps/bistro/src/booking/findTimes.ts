import type { TableSearch } from '@toolmount/api/bistro'
import { ToolError } from '@toolmount/vue'
import { request } from '../api.js'
import { parseTimeRange, type TimeRange } from './parseTimeRange.js'

export const fetchFreeTimes = ({ date, guests }: TableSearch) =>
  request<string[]>(`/free-times?${new URLSearchParams({ date, guests: String(guests) })}`)

const minutes = (time: string) => Number(time.slice(0, 2)) * 60 + Number(time.slice(3))

/** The four of `times` that are closest to a range which holds none of them. */
export function nearestTimes(times: string[], { from, to }: TimeRange) {
  const distance = (time: string) =>
    Math.max(minutes(from) - minutes(time), minutes(time) - minutes(to))
  return [...times]
    .sort((a, b) => distance(a) - distance(b))
    .slice(0, 4)
    .sort()
}

export async function findTimes({ date, guests, timeRange }: TableSearch & { timeRange: string }) {
  const range = parseTimeRange(timeRange)
  if ('problem' in range) throw new ToolError('invalid_input', range.problem)
  const free = await fetchFreeTimes({ date, guests })
  const times = free.filter((time) => time >= range.from && time <= range.to)
  const others = { nearestTimes: nearestTimes(free, range), otherTimesThatDay: free }
  return { date, guests, ...range, times, ...(times.length ? undefined : others) }
}
