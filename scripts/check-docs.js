// Checks the given Markdown pages, or else all of the repository's: each relative link and anchor
// must exist, and each ts, tsx and vue code block must type-check. A block is a module of its own,
// unless it names its file, as in a guide: those of one page and framework make up one app.
import { spawnSync } from 'node:child_process'
import * as fs from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { createLinkedProject, root } from './createProject.js'
import { anchorsOf, codeBlocksOf, filesOf, linksOf } from './markdown.js'

const EXTENSIONS = { ts: 'ts', typescript: 'ts', tsx: 'tsx', vue: 'vue' }
const GENERATED = /^(\.|node_modules$|dist$|test-results$)/
/** What `npm pack` copies into a binding from `docs`. */
const COPIED = /packages.\w+.(docs|SKILL\.md)$/

function pagesIn(folder) {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name)
    if (GENERATED.test(entry.name) || COPIED.test(path)) return []
    if (entry.isDirectory()) return pagesIn(path)
    return path.endsWith('.md') ? [path] : []
  })
}

function isBroken(page, target) {
  if (/^[a-z]+:/.test(target)) return false
  const [path, anchor] = target.split('#').map(decodeURIComponent)
  const file = path ? resolve(dirname(page), path) : page
  if (!fs.existsSync(file)) return true
  return Boolean(anchor) && file.endsWith('.md') && !anchorsOf(file).has(anchor)
}

function checkLinks(pages) {
  const broken = pages.flatMap((page) =>
    linksOf(page)
      .filter(({ target }) => isBroken(page, target))
      .map(({ target, line }) => `${relative('.', page)}:${line}: broken link to ${target}`),
  )
  if (broken.length) console.error(broken.join('\n'))
  else console.log(`The links in ${pages.length} pages hold.`)
  return broken.length === 0
}

/** The page's blocks, each with a `path` whose folder tells which page it came from. */
function modulesOf(page, pageIndex) {
  const loose = codeBlocksOf(page)
    .filter(({ language, file }) => EXTENSIONS[language] && !file)
    .map((block) => ({ ...block, path: `line${block.line}.${EXTENSIONS[block.language]}` }))
  const apps = ['react', 'vue'].flatMap((framework) =>
    filesOf(page, framework).map((block) => ({ ...block, path: `${framework}/${block.file}` })),
  )
  return [...loose, ...apps].map((block) => ({ ...block, path: `page${pageIndex}/${block.path}` }))
}

function writeProject(folder, modules) {
  for (const { path, line, code } of modules) {
    fs.mkdirSync(dirname(join(folder, path)), { recursive: true })
    // Blank lines in front make the compiler's line numbers those of the page.
    fs.writeFileSync(join(folder, path), '\n'.repeat(line) + code)
  }
  fs.writeFileSync(
    join(folder, 'tsconfig.json'),
    JSON.stringify({
      extends: join(root, 'tsconfig.json'),
      compilerOptions: {
        module: 'Preserve',
        moduleDetection: 'force',
        allowJs: true,
        allowImportingTsExtensions: true,
        types: ['node', 'vite/client'],
      },
      include: [],
      files: modules.map(({ path }) => path),
    }),
  )
}

function checkTypes(pages) {
  const modules = pages.flatMap(modulesOf)
  if (modules.length === 0) return true
  const { folder, remove } = createLinkedProject()
  try {
    writeProject(folder, modules)
    const compiler = fileURLToPath(import.meta.resolve('vue-tsc/bin/vue-tsc.js'))
    const { status, stdout, stderr } = spawnSync(
      process.execPath,
      [compiler, '--pretty', 'false'],
      {
        cwd: folder,
        encoding: 'utf8',
      },
    )
    const pageOf = (_, index) => relative('.', pages[index])
    process.stderr.write((stdout + stderr).replace(/^page(\d+)\/[\w./]+/gm, pageOf))
    if (status === 0) console.log(`${modules.length} code blocks type-check.`)
    return status === 0
  } finally {
    remove()
  }
}

const pages = process.argv.length > 2 ? process.argv.slice(2) : pagesIn(root)
const passed = [checkLinks(pages), checkTypes(pages)]
if (passed.includes(false)) process.exitCode = 1
