// Installs the dependencies unless node_modules is already newer than the lockfile.
import { execSync } from 'node:child_process'
import { statSync } from 'node:fs'

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  console.log('Installing dependencies. This takes a minute or two the first time.')
  execSync('npm ci --include=dev', { stdio: 'inherit' })
}
