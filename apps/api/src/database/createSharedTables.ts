import type { Writer } from './openDatabase.js'

export const createSharedTables = (tx: Writer) =>
  tx.script(`
    CREATE TABLE sessions (
      token_hash TEXT PRIMARY KEY,
      site TEXT NOT NULL,
      subject TEXT NOT NULL,
      expires_at INTEGER NOT NULL
    ) STRICT;

    CREATE TABLE idempotency_keys (
      site TEXT NOT NULL,
      subject TEXT NOT NULL,
      key TEXT NOT NULL,
      request_hash TEXT NOT NULL,
      response TEXT NOT NULL,
      PRIMARY KEY (site, subject, key)
    ) STRICT;

    CREATE TABLE audit_log (
      id INTEGER PRIMARY KEY,
      at TEXT NOT NULL,
      site TEXT NOT NULL,
      subject TEXT,
      action TEXT NOT NULL,
      outcome TEXT NOT NULL,
      detail TEXT
    ) STRICT;
  `)
