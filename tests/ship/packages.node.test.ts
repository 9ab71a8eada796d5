// What `npm pack` gives. These tests need `npm run build` first.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { publint } from 'publint'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { pack, root, run } from '../../scripts/createProject.js'
import { brokenSkillLinks, readJson } from './project.js'

const names = readdirSync(join(root, 'packages'))
const manifests = names.map((name) => readJson(`packages/${name}/package.json`))
const rootManifest = readJson('package.json')
const folder = mkdtempSync(join(tmpdir(), 'toolmount-packs-'))
afterAll(() => rmSync(folder, { recursive: true }))

describe.each(names)('the tarball of %s', (name) => {
  let tarball
  beforeAll(async () => void ([tarball] = await pack([name], folder)))

  test('passes publint', async () => {
    const bytes = new Uint8Array(readFileSync(tarball)).buffer
    expect((await publint({ pack: { tarball: bytes } })).messages).toEqual([])
  })

  test('passes attw', async () => {
    const flags = ['--profile=esm-only', '--no-definitely-typed', '--format=json']
    const report = JSON.parse(await run(root, 'npx', 'attw', tarball, ...flags))
    // attw also succeeds on a package with no types at all.
    expect(report.analysis.types).toEqual({ kind: 'included' })
  })

  test('has its README and the licence', async () => {
    const read = (file) => run(folder, 'tar', '-xOf', tarball, `package/${file}`)
    expect(await read('README.md')).toMatch(`# @toolmount/${name}\n`)
    expect(await read('LICENSE')).toBe(readFileSync(join(root, 'LICENSE'), 'utf8'))
  })

  if (name === 'react' || name === 'vue') {
    test("has its own framework's SKILL.md, with every page that it leads to", async () => {
      const unpacked = mkdtempSync(join(folder, name))
      await run(unpacked, 'tar', '-xf', tarball, '--strip-components=1')
      const skill = readFileSync(join(unpacked, 'SKILL.md'), 'utf8')
      expect(skill).toMatch(new RegExp(`^---\nname: toolmount-${name}\ndescription: .+\n---\n`))
      expect(new Set(skill.match(/(?<=from '@toolmount\/)\w+/g))).toEqual(new Set([name]))
      expect(skill).toContain('(docs/guides/form.md)')
      expect(brokenSkillLinks(unpacked)).toEqual([])
    })
  }
})

test('the packages are versioned together and pin one core', () => {
  const { fixed } = readJson('.changeset/config.json')
  expect(fixed[0].toSorted()).toEqual(manifests.map(({ name }) => name))
  for (const { name, version, dependencies } of manifests) {
    expect(version).toBe(rootManifest.version)
    if (name !== '@toolmount/core') expect(dependencies['@toolmount/core']).toBe(version)
  }
})

test('the root package has the subpaths and dependencies of them all', () => {
  const merged = (field) => Object.assign({}, ...manifests.map((manifest) => manifest[field]))
  expect({ ...rootManifest.dependencies, '@toolmount/core': rootManifest.version }).toEqual(
    merged('dependencies'),
  )
  expect(rootManifest.peerDependencies).toEqual(merged('peerDependencies'))

  const subpaths = names.flatMap((name, index) =>
    Object.entries(manifests[index].exports)
      .filter(([, target]) => target.default)
      .map(([path, target]) => [
        path.replace('.', `./${name}`),
        target.default.replace('dist', `dist/${name}`),
      ]),
  )
  expect(rootManifest.exports).toEqual({
    ...Object.fromEntries(subpaths),
    './package.json': './package.json',
  })
})
