import { addPickupsAndCancellations } from '../bistro/addPickupsAndCancellations.js'
import { createBistroTables } from '../bistro/createBistroTables.js'
import { seedBistro } from '../bistro/seedBistro.js'
import { seedMoreDishes } from '../bistro/seedMoreDishes.js'
import { addAssigneesAndTimes } from '../desk/addAssigneesAndTimes.js'
import { createDeskTables } from '../desk/createDeskTables.js'
import { seedBacklog } from '../desk/seedBacklog.js'
import { seedDesk } from '../desk/seedDesk.js'
import { createSharedTables } from './createSharedTables.js'
import type { Migration } from './migrate.js'

/** Entry n makes version n + 1. A released entry never changes: append a new one. */
export const migrations: Migration[] = [
  [createSharedTables, createDeskTables, seedDesk],
  [createBistroTables, seedBistro],
  [addAssigneesAndTimes, seedBacklog],
  [addPickupsAndCancellations, seedMoreDishes],
]
