import type { NewBooking, Order } from '@toolmount/api/bistro'

export const euros = (cents: number) =>
  (cents / 100).toLocaleString('en-IE', { style: 'currency', currency: 'EUR' })

export const longDate = (date: string) =>
  new Date(date).toLocaleDateString('en-IE', {
    weekday: 'long',
    day: 'numeric',
    month: 'long',
    timeZone: 'UTC',
  })

export const describeLines = (lines: Order['lines'], separator = '\n') =>
  lines.map(({ quantity, name }) => `${quantity} × ${name}`).join(separator)

export const describeBooking = ({ guests, date, time }: NewBooking) =>
  `Table for ${guests}, ${longDate(date)} at ${time}`
