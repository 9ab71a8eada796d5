import type { Writer } from '../database/openDatabase.js'

/** The bookings' table is made anew, since a cancelled booking must not hold its table and time. */
export const addPickupsAndCancellations = (tx: Writer) =>
  tx.script(`
    ALTER TABLE bistro_orders ADD COLUMN name TEXT;
    ALTER TABLE bistro_orders ADD COLUMN pickup TEXT;

    ALTER TABLE bistro_bookings RENAME TO bistro_old_bookings;
    CREATE TABLE bistro_bookings (
      id INTEGER PRIMARY KEY,
      guest TEXT NOT NULL,
      table_id INTEGER NOT NULL REFERENCES bistro_tables,
      date TEXT NOT NULL,
      time TEXT NOT NULL,
      guests INTEGER NOT NULL,
      name TEXT NOT NULL,
      email TEXT NOT NULL,
      note TEXT NOT NULL,
      cancelled_at TEXT
    ) STRICT;
    INSERT INTO bistro_bookings SELECT *, NULL FROM bistro_old_bookings;
    DROP TABLE bistro_old_bookings;
    CREATE INDEX bistro_bookings_by_guest ON bistro_bookings (guest);
    CREATE UNIQUE INDEX bistro_bookings_by_table ON bistro_bookings (date, table_id, time)
      WHERE cancelled_at IS NULL;
  `)
