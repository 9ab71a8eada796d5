const timeZone = 'Europe/Dublin'

export const bookableDays = 60

/** The times at which a party can sit down: every half hour from 11:00 to 21:30. */
export const sittings = Array.from(
  { length: 22 },
  (_, index) => `${11 + Math.floor(index / 2)}:${index % 2 ? '30' : '00'}`,
)

/** The bistro's own clock, wherever the guest or server is. Swedish dates read as ISO ones. */
export const now = () => new Date().toLocaleString('sv', { timeZone })

export const today = () => now().slice(0, 10)

export const addDays = (date: string, days: number) =>
  new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10)
