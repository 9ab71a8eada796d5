import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { root, run } from '../../scripts/createProject.js'

export const readJson = (path) => JSON.parse(readFileSync(join(root, path), 'utf8'))

/** The package at the version that the checkout itself is tested with. */
export const locked = (name) => `${name}@${readJson(`node_modules/${name}/package.json`).version}`

/** Rejects with the compiler's messages. vue-tsc checks ts and tsx files too. */
export const checkTypes = (folder) =>
  run(folder, process.execPath, join(root, 'node_modules/vue-tsc/bin/vue-tsc.js'))
