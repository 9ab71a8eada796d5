import { build } from 'esbuild'
import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { describe, expect, test } from 'vitest'

/** The packages as they would be with no `limitToolList` in them. */
const withoutLimit = {
  name: 'without-limit',
  setup({ onLoad }) {
    onLoad({ filter: /core.src.index\.ts$/ }, ({ path }) => {
      const [before, after] = readFileSync(path, 'utf8').split(/export { limitToolList }.*/)
      expect(after).toBeDefined()
      return { contents: before + after, loader: 'ts' }
    })
  },
}

/** What loads with an app that imports `names`, and all that it may load later. */
async function bundle(binding, names, plugins = []) {
  const { metafile } = await build({
    stdin: {
      contents: `export { ${names} } from '${binding}'`,
      resolveDir: fileURLToPath(new URL('.', import.meta.url)),
    },
    conditions: ['@toolmount/source'],
    external: ['react', 'vue'],
    define: { 'process.env.NODE_ENV': '"production"' },
    ...{ bundle: true, minify: true, splitting: true, format: 'esm' },
    ...{ outdir: 'unwritten', write: false, metafile: true, plugins },
  })
  const { outputs } = metafile
  const entry = Object.keys(outputs).find((file) => outputs[file].entryPoint === '<stdin>')
  function reach(kinds) {
    const files = new Set([entry])
    for (const file of files) {
      for (const { path, kind, external } of outputs[file].imports) {
        if (!external && kinds.includes(kind)) files.add(path)
      }
    }
    const sources = [...files]
      .flatMap((file) => Object.entries(outputs[file].inputs))
      .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
      .map(([path]) => path.replace(/.*core\/src\//, ''))
    return { chunks: files.size, sources: sources.sort() }
  }
  return {
    upFront: reach(['import-statement']),
    all: reach(['import-statement', 'dynamic-import']),
  }
}

const ofLimit = ({ sources }) => sources.filter((path) => path.startsWith('limit/'))

describe.each(['@toolmount/react', '@toolmount/vue'])('%s', (binding) => {
  // A bundler splits chunks for an `import()` even in code that it drops, so they are counted too.
  test.each(['useTool', 'useTool, useDraft, useToolForm, useNavigationTool, useToolStatus'])(
    'with %s and no limit, an app loads up front just what it would if there were none',
    async (names) => {
      const { upFront, all } = await bundle(binding, names)
      expect(upFront).toEqual((await bundle(binding, names, [withoutLimit])).upFront)
      expect(upFront.sources.join()).not.toMatch(/listLimit|ListMeter/)
      expect(ofLimit(all)).toEqual([])
    },
  )

  test('an app that sets a limit loads the fixed tools only for a host', async () => {
    const { upFront, all } = await bundle(binding, 'useTool, limitToolList')
    expect(ofLimit(upFront)).toEqual(['limit/limitToolList.ts'])
    expect(ofLimit(all)).toContain('limit/fixedTools.ts')
  })
})
