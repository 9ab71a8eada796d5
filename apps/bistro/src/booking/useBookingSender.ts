import type { Booking, NewBooking } from '@toolmount/api/bistro'
import { defineStore } from 'pinia'
import { describeBooking } from '../format.js'
import { useSender } from '../send/useSender.js'

/** A store, since a booking goes on when the guest leaves its page. */
export const useBookingSender = defineStore('bookingSender', () =>
  useSender<NewBooking, Booking>({ path: '/bookings', noun: 'booking', describe: describeBooking }),
)
