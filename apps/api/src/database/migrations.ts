import { createSharedTables } from './createSharedTables.js'
import type { Migration } from './migrate.js'

/** Entry n makes version n + 1. A released entry never changes: append a new one. */
export const migrations: Migration[] = [
  [
    createSharedTables,
    // Each site's tables, then its seed.
  ],
]
