import type { Writer } from '../database/openDatabase.js'

export const createDeskTables = (tx: Writer) =>
  tx.script(`
    CREATE TABLE desk_accounts (name TEXT PRIMARY KEY) STRICT;

    CREATE TABLE desk_users (
      id TEXT PRIMARY KEY,
      name TEXT NOT NULL,
      role TEXT NOT NULL CHECK (role IN ('lead', 'trainee')),
      account TEXT NOT NULL REFERENCES desk_accounts
    ) STRICT;

    CREATE TABLE desk_orders (
      id INTEGER PRIMARY KEY,
      account TEXT NOT NULL REFERENCES desk_accounts,
      product TEXT NOT NULL,
      total_cents INTEGER NOT NULL CHECK (total_cents > 0)
    ) STRICT;

    CREATE TABLE desk_tickets (
      id INTEGER PRIMARY KEY,
      account TEXT NOT NULL REFERENCES desk_accounts,
      order_id INTEGER REFERENCES desk_orders,
      subject TEXT NOT NULL,
      customer TEXT NOT NULL,
      status TEXT NOT NULL,
      priority TEXT NOT NULL,
      opened_at TEXT NOT NULL
    ) STRICT;

    CREATE TABLE desk_messages (
      id INTEGER PRIMARY KEY,
      ticket_id INTEGER NOT NULL REFERENCES desk_tickets,
      author TEXT NOT NULL,
      body TEXT NOT NULL
    ) STRICT;
    CREATE INDEX desk_messages_by_ticket ON desk_messages (ticket_id);

    -- Its rowid is the ticket's id.
    CREATE VIRTUAL TABLE desk_ticket_search USING fts5 (words);

    CREATE TABLE desk_refunds (
      id INTEGER PRIMARY KEY,
      order_id INTEGER NOT NULL REFERENCES desk_orders,
      user_id TEXT NOT NULL REFERENCES desk_users,
      amount_cents INTEGER NOT NULL CHECK (amount_cents > 0),
      reason TEXT NOT NULL
    ) STRICT;
    CREATE INDEX desk_refunds_by_order ON desk_refunds (order_id);

    CREATE TABLE desk_passkeys (
      user_id TEXT PRIMARY KEY REFERENCES desk_users,
      credential_id TEXT NOT NULL UNIQUE,
      public_key BLOB NOT NULL,
      counter INTEGER NOT NULL
    ) STRICT;

    CREATE TABLE desk_challenges (
      challenge TEXT PRIMARY KEY,
      user_id TEXT NOT NULL REFERENCES desk_users,
      purpose TEXT NOT NULL,
      expires_at INTEGER NOT NULL
    ) STRICT;

    CREATE TABLE desk_support_requests (
      id INTEGER PRIMARY KEY,
      user_id TEXT NOT NULL REFERENCES desk_users,
      subject TEXT NOT NULL,
      details TEXT NOT NULL
    ) STRICT;
  `)
