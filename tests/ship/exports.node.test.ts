import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import ts from 'typescript'
import { expect, test } from 'vitest'
import { root } from '../../scripts/createProject.js'
import { readJson } from './project.js'

const entries = readdirSync(join(root, 'packages')).flatMap((name) =>
  Object.entries(readJson(`packages/${name}/package.json`).exports)
    .filter(([path]) => !/internal|package\.json/.test(path))
    .map(([path, target]) => ({
      specifier: path.replace('.', `@toolmount/${name}`),
      file: join(root, 'packages', name, target['@toolmount/source']),
    })),
)

const { options } = ts.convertCompilerOptionsFromJson(
  readJson('tsconfig.json').compilerOptions,
  root,
)
const program = ts.createProgram(
  entries.map(({ file }) => file),
  options,
)
const checker = program.getTypeChecker()

function exportsOf({ file }) {
  const module = checker.getSymbolAtLocation(program.getSourceFile(file))
  return checker
    .getExportsOfModule(module)
    .map((symbol) => {
      const { flags } =
        symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol
      return flags & ts.SymbolFlags.Value ? symbol.name : `type ${symbol.name}`
    })
    .sort()
}

const all = Object.fromEntries(entries.map((entry) => [entry.specifier, exportsOf(entry)]))
const core = all['@toolmount/core']
const bindings = ['@toolmount/react', '@toolmount/vue']

test.each(bindings)('%s re-exports the core', (specifier) => {
  expect(all[specifier]).toEqual(expect.arrayContaining(core))
})

// After a deliberate change: npx vitest run tests/ship/exports --update
test('the public exports are the promised ones', async () => {
  const sections = Object.entries(all).map(([specifier, names]) => {
    const own = bindings.includes(specifier) ? names.filter((name) => !core.includes(name)) : names
    return `${[specifier, ...own].join('\n  ')}\n`
  })
  await expect(sections.join('\n')).toMatchFileSnapshot('exports.snapshot.txt')
})
