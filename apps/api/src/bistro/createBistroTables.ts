import type { Writer } from '../database/openDatabase.js'

export const createBistroTables = (tx: Writer) =>
  tx.script(`
    CREATE TABLE bistro_products (
      id TEXT PRIMARY KEY,
      name TEXT NOT NULL,
      description TEXT NOT NULL,
      category TEXT NOT NULL,
      diet TEXT,
      emoji TEXT NOT NULL,
      price_cents INTEGER NOT NULL CHECK (price_cents > 0),
      sold_out INTEGER NOT NULL
    ) STRICT;

    CREATE TABLE bistro_orders (
      id INTEGER PRIMARY KEY,
      guest TEXT NOT NULL,
      total_cents INTEGER NOT NULL,
      note TEXT NOT NULL,
      lines TEXT NOT NULL CHECK (json_valid(lines))
    ) STRICT;
    CREATE INDEX bistro_orders_by_guest ON bistro_orders (guest);

    CREATE TABLE bistro_tables (id INTEGER PRIMARY KEY, seats INTEGER NOT NULL) STRICT;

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
      UNIQUE (date, table_id, time)
    ) STRICT;
    CREATE INDEX bistro_bookings_by_guest ON bistro_bookings (guest);
  `)
