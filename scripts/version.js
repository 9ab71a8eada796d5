// Changesets leaves out the root package, which installs from git and so needs the version too.
import { execSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'

const sh = (command) => execSync(command, { stdio: 'inherit' })

sh('npx changeset version')
const { version } = JSON.parse(readFileSync('packages/core/package.json'))
sh(`npm pkg set version=${version}`)
// Copies of the library in one page tell by this whether they may share their state.
const source = 'packages/core/src/runtime/version.ts'
writeFileSync(source, readFileSync(source, 'utf8').replace(/'.*'/, `'${version}'`))
sh('npm install --package-lock-only --ignore-scripts')
