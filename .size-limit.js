// Bundles `useTool` from the built packages as an app would: minified, split, framework external.
import { build } from 'esbuild'
import { rmSync } from 'node:fs'

async function split(framework) {
  const outdir = `node_modules/.cache/size-limit/${framework}`
  rmSync(outdir, { recursive: true, force: true })
  const { metafile } = await build({
    stdin: { contents: `export { useTool } from '@toolmount/${framework}'`, resolveDir: '.' },
    outdir,
    bundle: true,
    minify: true,
    splitting: true,
    format: 'esm',
    metafile: true,
    external: [framework],
    define: { 'process.env.NODE_ENV': '"production"' },
  })
  const { outputs } = metafile

  /** The files that load with a module: its own, and all that it imports statically. */
  return (module) => {
    const entry = Object.keys(outputs).find((file) => outputs[file].entryPoint?.endsWith(module))
    const files = new Set([entry])
    for (const file of files) {
      for (const { path, kind, external } of outputs[file].imports) {
        if (kind === 'import-statement' && !external) files.add(path)
      }
    }
    return files
  }
}

const check = (name, limit, files, loaded = []) => ({
  name,
  limit,
  path: [...files].filter((file) => !loaded.some((earlier) => earlier.has(file))),
  gzip: true,
})

const react = await split('react')
const vue = await split('vue')
const upFront = react('<stdin>')
const withHost = react('/connect.js')

export default [
  check('useTool up front, React', '4900 B', upFront),
  check('useTool up front, Vue', '4900 B', vue('<stdin>')),
  check('When a host is found', '25 kB', withHost, [upFront]),
  check('On the first plain JSON Schema check', '9 kB', react('/validateJsonSchema.js'), [
    upFront,
    withHost,
  ]),
  check('On the first confirmation', '4.2 kB', react('/showDialog.js'), [upFront, withHost]),
]
