// Installs the dependencies of each given folder (by default this one), unless its node_modules is
// already newer than its lockfile.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { statSync } from 'node:fs'
import { join } from 'node:path'

function isOutdated(folder) {
  const changedAt = (path) => statSync(join(folder, path), { throwIfNoEntry: false })?.mtimeMs ?? 0
  return changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')
}

async function install(cwd) {
  const command = 'npm ci --include=dev --no-audit --no-fund'
  const [code] = await once(spawn(command, { cwd, shell: true, stdio: 'inherit' }), 'close')
  if (code !== 0) process.exitCode = 1
}

const folders = (process.argv.length > 2 ? process.argv.slice(2) : ['.']).filter(isOutdated)
if (folders.length) {
  console.log('Installing dependencies. This takes a minute or two the first time.')
}
await Promise.all(folders.map(install))
