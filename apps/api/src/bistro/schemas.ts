// Shared with the bistro's pages, so it imports nothing from the server.
import * as z from 'zod'
import { addDays, bookableDays, now, pickupTimes, sittings, today } from './calendar.js'

export { addDays, bookableDays, now, pickupTimes, sittings, today }

export const lastBookableDay = () => addDays(today(), bookableDays)

// Otherwise zod tries `eval` as the first schema is built, which the pages' CSP reports.
z.config({ jitless: true })

export const categories = ['starters', 'mains', 'desserts', 'drinks'] as const
export const maxQuantity = 20
export const maxGuests = 8
export const maxNoteLength = 300
export const maxOrdersListed = 20

export interface Product {
  id: string
  name: string
  description: string
  category: (typeof categories)[number]
  diet: 'vegan' | 'vegetarian' | null
  priceCents: number
  soldOut: boolean
}

const Note = z.string().trim().max(maxNoteLength, `Keep it to ${maxNoteLength} characters.`)

export const Basket = z.object({
  items: z
    .array(
      z.object({
        productId: z.string().max(40).describe('The id or the name of a dish'),
        quantity: z.int().min(1).max(maxQuantity).default(1).describe('How many'),
      }),
    )
    .max(50)
    .refine(
      (items) => new Set(items.map((item) => item.productId)).size === items.length,
      'List each product once, with its whole quantity.',
    )
    .describe('Everything that the basket should hold. An empty list empties it.')
    .meta({ title: 'Dishes' }),
  note: Note.default('').describe('A note for the kitchen, such as an allergy'),
  name: z
    .string()
    .trim()
    .min(1, 'Give a name for the order.')
    .max(80)
    .describe('Who will collect it'),
  pickup: z
    .string()
    .regex(/^\d{4}-\d\d-\d\d \d\d:\d\d$/, 'Choose a time to collect it.')
    .describe('When to collect it: a half hour of today or tomorrow, as "YYYY-MM-DD HH:MM"')
    .meta({ title: 'Collect at' }),
})
export type Basket = z.infer<typeof Basket>

/** `totalCents` is the total that the person saw. The server charges that or nothing. */
export const NewOrder = Basket.extend({
  items: Basket.shape.items.min(1, 'Add something from the menu.'),
  totalCents: z.int(),
})
export type NewOrder = z.infer<typeof NewOrder>

export interface Order {
  id: number
  totalCents: number
  note: string
  /** Orders from before the bistro asked for these have neither. */
  name: string | null
  pickup: string | null
  lines: { name: string; quantity: number }[]
}

export const TableSearch = z.object({
  date: z.iso
    .date({ error: 'Give the date as YYYY-MM-DD.', abort: true })
    .refine((date) => date >= today() && date <= lastBookableDay(), {
      error: () => `Choose a date from ${today()} (today) to ${lastBookableDay()}.`,
    })
    .describe('The day, as YYYY-MM-DD'),
  guests: z
    .int('Give the number of guests.')
    .min(1, 'Give the number of guests.')
    .max(maxGuests, `Our largest table seats ${maxGuests}.`)
    .describe('How many people'),
})
export type TableSearch = z.infer<typeof TableSearch>

export const NewBooking = TableSearch.extend({
  time: z.enum(sittings, 'Choose one of the times on offer.'),
  name: z.string().trim().min(1, 'Give a name for the booking.').max(80),
  email: z.string().trim().max(254).pipe(z.email('Give an email address, like ada@example.com.')),
  note: Note.default(''),
})
export type NewBooking = z.infer<typeof NewBooking>
export type Booking = NewBooking & { id: number }
