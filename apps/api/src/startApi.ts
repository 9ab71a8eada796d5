import { serve } from '@hono/node-server'
import { once } from 'node:events'
import type { AddressInfo } from 'node:net'
import { fileURLToPath } from 'node:url'
import { readAssistantSettings } from './assistant/settings.js'
import { createApp, type AppOptions } from './createApp.js'
import { migrate } from './database/migrate.js'
import { migrations } from './database/migrations.js'
import { openDatabase } from './database/openDatabase.js'

interface Options extends AppOptions {
  port: number
  databaseFile?: string
}

const defaultFile = fileURLToPath(new URL('../data/demo.db', import.meta.url))

/** Opens the database, creating or upgrading it, and serves the API on loopback. */
export async function startApi({ port, databaseFile = defaultFile, ...options }: Options) {
  const assistant = readAssistantSettings(process.env)
  const db = await openDatabase(databaseFile)
  await migrate(db, migrations)
  const server = serve({
    fetch: createApp(db, { assistant, ...options }).fetch,
    hostname: '127.0.0.1',
    port,
  })
  await once(server, 'listening')
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`
}
