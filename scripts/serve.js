// Serves the API and both built demos from one process, so one Ctrl-C stops them all.
import { tsImport } from 'tsx/esm/api'
import { serveSite } from './serve-site.js'

const { DESK_PORT = '5173', BISTRO_PORT = '5174', API_PORT = '0', DATABASE_FILE } = process.env
const origins = { desk: `http://localhost:${DESK_PORT}`, bistro: `http://localhost:${BISTRO_PORT}` }

async function listen(variable, port, start) {
  try {
    return await start(Number(port))
  } catch (error) {
    console.error(
      /already in use/.test(error.message)
        ? `Port ${port} is taken. Stop the program that uses it, or set ${variable} to a free port.`
        : error.message,
    )
    process.exit(1)
  }
}

const { startApi } = await tsImport('../apps/api/src/startApi.ts', import.meta.url)
const apiUrl = await listen('API_PORT', API_PORT, (port) =>
  startApi({ port, origins, databaseFile: DATABASE_FILE }),
)
await listen('DESK_PORT', DESK_PORT, (port) => serveSite('desk', { port, apiUrl }))
await listen('BISTRO_PORT', BISTRO_PORT, (port) => serveSite('bistro', { port, apiUrl }))

console.log(`
  Support desk (React)  ${origins.desk}
  Bistro (Vue)          ${origins.bistro}
  API                   ${apiUrl}

  Press Ctrl-C to stop.
`)
