const timeZone = 'Europe/Dublin'

export const bookableDays = 60

/** The times at which a party can sit down: every half hour from 11:00 to 21:30. */
export const sittings = Array.from(
  { length: 22 },
  (_, index) => `${11 + Math.floor(index / 2)}:${index % 2 ? '30' : '00'}`,
)

/** The bistro's own clock, wherever the guest or server is. Swedish dates read as ISO ones. */
const clockAt = (ms: number) => new Date(ms).toLocaleString('sv', { timeZone })

export const now = () => clockAt(Date.now())

export const today = () => now().slice(0, 10)

export const addDays = (date: string, days: number) =>
  new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10)

const cookingMs = 15 * 60_000

/** When an order that is placed now can be collected, today or tomorrow, as "YYYY-MM-DD HH:MM". */
export function pickupTimes() {
  const ready = clockAt(Date.now() + cookingMs)
  return [today(), addDays(today(), 1)]
    .flatMap((date) => sittings.map((time) => `${date} ${time}`))
    .filter((pickup) => pickup > ready)
}
