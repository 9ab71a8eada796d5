import { today, type Booking, type NewBooking } from '@toolmount/api/bistro'
import { defineStore } from 'pinia'
import { describeBooking } from '../format.js'
import { useSender } from '../send/useSender.js'
import { useStored } from '../state/useStored.js'

/** A store, since a booking goes on when the guest leaves its page. */
export const useBooking = defineStore('booking', () => {
  const blank = { date: today(), guests: 2, time: '', name: '', email: '', note: '' }
  const fields = useStored('bistro.booking', blank)

  const sender = useSender<NewBooking, Booking>({
    noun: 'booking',
    describe: describeBooking,
    announce: (booking) => `Booked. ${describeBooking(booking)}, in the name of ${booking.name}.`,
    onSaved({ time, note }) {
      if (fields.value.time === time) fields.value.time = ''
      if (fields.value.note.trim() === note) fields.value.note = ''
    },
  })

  return { fields, sender }
})
