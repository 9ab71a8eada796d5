// The pages of `docs`, for readers who have no checkout: on the website and in an installed package.
import * as fs from 'node:fs'
import { dirname, join, posix, sep } from 'node:path'
import { fileURLToPath } from 'node:url'

export const docs = fileURLToPath(new URL('../docs', import.meta.url))

const LINK = /(?<!!)\[([^\]]+)\]\((?![a-z]+:|#)([^\s)]+)\)/g
const IMAGE = /^!\[[^\]]*\]\(.*\)\n+/gm

const pagesIn = (folder) =>
  fs
    .readdirSync(folder, { recursive: true })
    .filter((path) => path.endsWith('.md'))
    .map((path) => path.replaceAll(sep, '/'))

const read = (page) => fs.readFileSync(join(docs, page), 'utf8')

/** A link out of `docs` goes to the `repository`'s web address, or else keeps only its text. */
export const relink = (text, page, repository) =>
  text.replace(LINK, (link, label, target) => {
    const path = posix.join('docs', posix.dirname(page), target)
    if (path.startsWith('docs/')) return link
    return repository ? `[${label}](${repository.replace(/\/$/, '')}/${path})` : label
  })

/** The sections of `docs/README.md`, each with the pages that it links to. */
export const contents = () =>
  read('README.md')
    .split(/^## /m)
    .slice(1)
    .map((section) => ({
      title: section.split('\n')[0],
      pages: [...section.matchAll(/\[([^\]]+)\]\(([\w/-]+\.md)\)(?: *\| (.*?) *\|)?/g)].map(
        ([, title, page, about]) => ({ title, page, about }),
      ),
    }))

/** Two packs may run at once, so a file that is right already is left alone. */
function write(path, text) {
  if (fs.existsSync(path) && fs.readFileSync(path, 'utf8') === text) return
  fs.mkdirSync(dirname(path), { recursive: true })
  fs.writeFileSync(path, text)
}

/** Copies the pages as Markdown, without their pictures. */
export function copyPages(folder, { repository, edit = (text) => text } = {}) {
  const pages = pagesIn(docs)
  for (const page of pages) {
    write(join(folder, page), edit(relink(read(page), page, repository).replace(IMAGE, '')))
  }
  for (const page of pagesIn(folder)) {
    if (!pages.includes(page)) fs.rmSync(join(folder, page), { force: true })
  }
}

/** Writes `docs/skill.md` as one framework's `SKILL.md`, with the manual beside it. */
export function writeSkill(framework, folder, edit = (text) => text) {
  const [name, other] = framework === 'react' ? ['React', 'Vue'] : ['Vue', 'React']
  const header = `---
name: toolmount-${framework}
description: Offers a ${name} app's tables, forms and actions to AI agents as WebMCP tools, with Toolmount. Use it to add, change or test such a tool.
---

`
  const body = read('skill.md')
    .split(/^(?=## )/m)
    .filter((section) => !section.startsWith(`## In ${other}\n`))
    .join('')
    .replace(LINK, '[$1](docs/$2)')
  write(join(folder, 'SKILL.md'), edit(header + body))
  copyPages(join(folder, 'docs'), { edit })
}
