import type { Queries } from '../database/openDatabase.js'
import { now, sittings } from './calendar.js'
import type { TableSearch } from './schemas.js'

const sittingSeconds = 90 * 60

/** For each time still open on that day, the smallest free table that seats the party. */
export function findFreeTables(db: Queries, { date, guests }: TableSearch) {
  const present = now()
  const upcoming = sittings.filter((time) => `${date} ${time}` > present)
  return db.all<{ time: string; tableId: number }>(
    `SELECT sitting.value AS time, t.id AS tableId, min(t.seats)
     FROM json_each(:upcoming) sitting, bistro_tables t
     WHERE t.seats >= :guests AND NOT EXISTS (
       SELECT 1 FROM bistro_bookings b
       WHERE b.date = :date AND b.table_id = t.id AND b.cancelled_at IS NULL
         AND abs(unixepoch(b.time) - unixepoch(sitting.value)) < :sittingSeconds
     )
     GROUP BY sitting.value ORDER BY sitting.value`,
    { upcoming: JSON.stringify(upcoming), guests, date, sittingSeconds },
  )
}
