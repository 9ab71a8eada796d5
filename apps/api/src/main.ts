import { startApi } from './startApi.js'

const {
  API_PORT = '5175',
  DATABASE_FILE,
  DESK_ORIGIN = 'http://localhost:5173',
  BISTRO_ORIGIN = 'http://localhost:5174',
} = process.env

const url = await startApi({
  port: Number(API_PORT),
  databaseFile: DATABASE_FILE,
  origins: { desk: DESK_ORIGIN, bistro: BISTRO_ORIGIN },
})
console.log(`API listening on ${url}`)
