// Type-checks each ts, tsx and vue code block of the given Markdown files as a module of its own.
// With no arguments it checks README.md, docs/*.md and packages/*/README.md.
import { spawnSync } from 'node:child_process'
import * as fs from 'node:fs'
import { tmpdir } from 'node:os'
import { join, relative } from 'node:path'
import { fileURLToPath } from 'node:url'

const root = fileURLToPath(new URL('..', import.meta.url))
const FENCE = /^([ >]*)(`{3,})(\w*).*\r?\n([^]*?)^[ >]*\2\s*$/gm
const EXTENSIONS = { ts: 'ts', typescript: 'ts', tsx: 'tsx', vue: 'vue' }

function allPages() {
  const inside = (folder) => fs.readdirSync(join(root, folder)).map((name) => join(folder, name))
  return ['README.md', ...inside('docs'), ...inside('packages').map((path) => `${path}/README.md`)]
    .map((path) => join(root, path))
    .filter((path) => path.endsWith('.md') && fs.existsSync(path))
}

function blocksOf(page) {
  const text = fs.readFileSync(page, 'utf8')
  return [...text.matchAll(FENCE)].flatMap(({ 1: indent, 3: language, 4: code, index }) => {
    if (!EXTENSIONS[language]) return []
    // Blank lines in front make the compiler's line numbers those of the page.
    const padding = '\n'.repeat(text.slice(0, index).split('\n').length)
    const source = padding + code.replace(new RegExp(`^[ >]{0,${indent.length}}`, 'gm'), '')
    return { page, source, extension: EXTENSIONS[language] }
  })
}

const linkPackages = (from, to) =>
  fs.symlinkSync(join(from, 'node_modules'), join(to, 'node_modules'), 'junction')

const pages = process.argv.length > 2 ? process.argv.slice(2) : allPages()
const blocks = pages.flatMap(blocksOf)
const outer = fs.mkdtempSync(join(tmpdir(), 'toolmount-docs-'))
const folder = join(outer, 'blocks')
try {
  fs.mkdirSync(folder)
  const files = blocks.map(({ extension }, index) => `block${index}.${extension}`)
  files.forEach((file, index) => fs.writeFileSync(join(folder, file), blocks[index].source))
  // A block finds packages as a test on real libraries does: there first, and then at the root.
  linkPackages(join(root, 'tests/libraries'), folder)
  linkPackages(root, outer)
  fs.writeFileSync(
    join(folder, 'tsconfig.json'),
    JSON.stringify({
      extends: join(root, 'tsconfig.json'),
      compilerOptions: {
        module: 'Preserve',
        moduleDetection: 'force',
        allowJs: true,
        types: ['node', 'vite/client'],
      },
      include: [],
      files,
    }),
  )
  const compiler = fileURLToPath(import.meta.resolve('vue-tsc/bin/vue-tsc.js'))
  const { status, stdout, stderr } = spawnSync(process.execPath, [compiler, '--pretty', 'false'], {
    cwd: folder,
    encoding: 'utf8',
  })
  const pageOf = (_, index) => relative('.', blocks[index].page)
  process.stderr.write((stdout + stderr).replace(/^block(\d+)\.\w+/gm, pageOf))
  if (status === 0) console.log(`${blocks.length} code blocks in ${pages.length} pages type-check.`)
  else process.exitCode = 1
} finally {
  fs.rmSync(outer, { recursive: true })
}
