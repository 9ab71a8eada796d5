import type { NewBooking, Order } from '@toolmount/api/bistro'

export const euros = (cents: number) =>
  (cents / 100).toLocaleString('en-IE', { style: 'currency', currency: 'EUR' })

const inWords = (date: string, length: 'long' | 'short') =>
  new Date(date).toLocaleDateString('en-IE', {
    weekday: length,
    day: 'numeric',
    month: length,
    timeZone: 'UTC',
  })

export const longDate = (date: string) => inWords(date, 'long')

export const describeLines = (lines: Order['lines'], separator = '\n') =>
  lines.map(({ quantity, name }) => `${quantity} × ${name}`).join(separator)

export const describeBooking = ({ guests, date, time }: NewBooking) =>
  `Table for ${guests}, ${longDate(date)} at ${time}`

/** "2030-07-02 19:30" is "Tue 2 Jul at 19:30". */
export const describePickup = (pickup: string) =>
  `${inWords(pickup.slice(0, 10), 'short').replace(',', '')} at ${pickup.slice(11)}`
