import { build } from 'esbuild'
import { fileURLToPath } from 'node:url'
import { describe, expect, test } from 'vitest'

/** All chunks of an app that imports `names`, the lazy ones included. */
async function bundle(binding: string, names: string, mode = 'production') {
  const { outputFiles } = await build({
    stdin: {
      contents: `export { ${names} } from '${binding}'`,
      resolveDir: fileURLToPath(new URL('.', import.meta.url)),
    },
    conditions: ['@toolmount/source'],
    external: ['react', 'vue'],
    define: { 'process.env.NODE_ENV': JSON.stringify(mode) },
    bundle: true,
    minify: true,
    splitting: true,
    format: 'esm',
    outdir: 'unwritten',
    write: false,
  })
  return outputFiles.map(({ text }) => text).join()
}

const LINT = ['near-duplicate', 'unsubscribe update upload']
const LONG_RESULT = 'over 1,500 characters'
const hooks = 'useTool, useDraft, useToolContext, useToolStatus, useToolActivity'

describe.each(['@toolmount/react', '@toolmount/vue'])('%s', (binding) => {
  test('a production bundle has no lint, result warning or test support', async () => {
    const code = await bundle(binding, hooks)
    for (const text of [...LINT, LONG_RESULT, 'journal cannot be read', 'actQueue']) {
      expect(code.includes(text), text).toBe(false)
    }
  })

  test('lint comes with its import, and the warning with development', async () => {
    const code = await bundle(binding, `${hooks}, lintTools`, 'development')
    for (const text of [...LINT, LONG_RESULT]) expect(code.includes(text), text).toBe(true)
  })
})
