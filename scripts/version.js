// Changesets leaves out the root package, which installs from git and so needs the version too.
import { execSync } from 'node:child_process'
import { readFileSync } from 'node:fs'

const sh = (command) => execSync(command, { stdio: 'inherit' })

sh('npx changeset version')
sh(`npm pkg set version=${JSON.parse(readFileSync('packages/core/package.json')).version}`)
sh('npm install --package-lock-only --ignore-scripts')
