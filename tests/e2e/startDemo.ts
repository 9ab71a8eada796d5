import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { openDatabase } from '../../apps/api/src/database/openDatabase.js'
import { serveSite } from '../../scripts/serve-site.js'
import { freePort } from './freePort.js'

const apiFolder = fileURLToPath(new URL('../../apps/api', import.meta.url))

async function spawnApi(env: Record<string, string>) {
  const child = spawn(process.execPath, ['--import', 'tsx', 'src/main.ts'], {
    cwd: apiFolder,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const exited = once(child, 'exit')
  const listening = await Promise.race([once(child.stdout, 'data'), exited.then(() => false)])
  if (!listening) throw new Error('The API did not start; its error is above.')
  return async function kill() {
    child.kill('SIGKILL')
    await exited
  }
}

/** One built demo and an API process of its own, with a new database, on free ports. */
export async function startDemo(site: 'desk' | 'bistro', variables: Record<string, string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'toolmount-e2e-'))
  const [port, apiPort] = await Promise.all([freePort(), freePort()])
  const url = `http://localhost:${port}`
  const env = {
    // A model that the developer's shell names is never called by a test.
    ASSISTANT_BASE_URL: '',
    ASSISTANT_MODEL: '',
    ...variables,
    API_PORT: String(apiPort),
    DATABASE_FILE: join(folder, 'demo.db'),
    [`${site.toUpperCase()}_ORIGIN`]: url,
  }
  const pages = await serveSite(site, { port, apiUrl: `http://127.0.0.1:${apiPort}` })
  let killApi = await spawnApi(env)
  const db = await openDatabase(env.DATABASE_FILE)

  return {
    url,
    db,
    /** Kills the API as a crash would. The pages stay up. */
    stopApi: () => killApi(),
    async restartApi() {
      await killApi()
      killApi = await spawnApi(env)
    },
    async close() {
      await Promise.all([killApi(), pages.close(), db.close()])
      rmSync(folder, { recursive: true })
    },
  }
}
