import type { Booking, Order } from '@toolmount/api/bistro'

export const euros = (cents: number) =>
  (cents / 100).toLocaleString('en-IE', { style: 'currency', currency: 'EUR' })

export const longDate = (date: string) =>
  new Date(date).toLocaleDateString('en-IE', {
    weekday: 'long',
    day: 'numeric',
    month: 'long',
    timeZone: 'UTC',
  })

export const describeLines = (lines: Order['lines']) =>
  lines.map(({ quantity, name }) => `${quantity} × ${name}`).join('\n')

export const describeBooking = ({ guests, date, time }: Booking) =>
  `Table for ${guests}, ${longDate(date)} at ${time}`
