import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { root, run } from '../../scripts/createProject.js'
import { linksOf } from '../../scripts/markdown.js'

export const readJson = (path) => JSON.parse(readFileSync(join(root, path), 'utf8'))

/** The package at the version that the checkout itself is tested with. */
export const locked = (name) => `${name}@${readJson(`node_modules/${name}/package.json`).version}`

/** Rejects with the compiler's messages. vue-tsc checks ts and tsx files too. */
export const checkTypes = (folder) =>
  run(folder, process.execPath, join(root, 'node_modules/vue-tsc/bin/vue-tsc.js'))

/** The links in an installed `SKILL.md` and its manual that lead to no file. */
export function brokenSkillLinks(folder) {
  const manual = readdirSync(join(folder, 'docs'), { recursive: true }).map(
    (path) => `docs/${path}`,
  )
  return ['SKILL.md', ...manual.filter((path) => path.endsWith('.md'))].flatMap((page) =>
    linksOf(join(folder, page))
      .map(({ target }) => target.split('#')[0])
      .filter((path) => !/^[a-z]+:/.test(path) && !existsSync(join(folder, dirname(page), path))),
  )
}
