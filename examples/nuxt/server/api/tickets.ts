import { defineEventHandler } from '#imports'
import { setTimeout } from 'node:timers/promises'

/** Stands for a slow database. */
export default defineEventHandler(async () => {
  await setTimeout(300)
  return [
    { id: '1', subject: 'Late parcel' },
    { id: '2', subject: 'Wrong size' },
  ]
})
