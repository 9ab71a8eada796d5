// Installs the dependencies of each given folder (by default this one), unless its node_modules is
// already newer than its lockfile.
import { execSync } from 'node:child_process'
import { statSync } from 'node:fs'
import { join } from 'node:path'

const folders = process.argv.length > 2 ? process.argv.slice(2) : ['.']

for (const cwd of folders) {
  const changedAt = (path) => statSync(join(cwd, path), { throwIfNoEntry: false })?.mtimeMs ?? 0
  if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
    console.log('Installing dependencies. This takes a minute or two the first time.')
    execSync('npm ci --include=dev', { cwd, stdio: 'inherit' })
  }
}
