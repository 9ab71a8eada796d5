// Bundles one hook from the built packages as an app would: minified, split, framework external.
import { build } from 'esbuild'
import { rmSync } from 'node:fs'

async function split(framework, hook) {
  const outdir = `node_modules/.cache/size-limit/${framework}-${hook}`
  rmSync(outdir, { recursive: true, force: true })
  const { metafile } = await build({
    stdin: { contents: `export { ${hook} } from '@toolmount/${framework}'`, resolveDir: '.' },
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

const react = await split('react', 'useTool')
const upFront = react('<stdin>')
const listing = react('/connect.js')
const callFlow = react('/callFlow.js')

async function checkUpFront(hook, framework, limit) {
  const filesOf = await split(framework.toLowerCase(), hook)
  return check(`${hook} up front, ${framework}`, limit, filesOf('<stdin>'))
}

async function checkHalf(hook, module, limit) {
  const filesOf = await split('react', hook)
  const loaded = [filesOf('<stdin>'), filesOf('/connect.js'), filesOf('/callFlow.js')]
  return check(`${hook}, beside the host's code`, limit, filesOf(module), loaded)
}

export default [
  await checkUpFront('useTool', 'React', '3800 B'),
  await checkUpFront('useTool', 'Vue', '5050 B'),
  await checkUpFront('useToolForm', 'React', '13800 B'),
  await checkUpFront('useToolForm', 'Vue', '15700 B'),
  // A `model` needs no other import, so these figures hold with one too.
  await checkUpFront('useDraft', 'React', '23200 B'),
  await checkUpFront('useDraft', 'Vue', '25100 B'),
  // At most 2 kB more than `useTool`.
  await checkUpFront('useListTool', 'React', '4700 B'),
  await checkUpFront('useListTool', 'Vue', '6050 B'),
  await checkUpFront('useMcpTools', 'React', '4600 B'),
  check('Before the first listing', '12 kB', listing, [upFront]),
  check('Before the first call', '21.8 kB', callFlow, [upFront, listing]),
  await checkHalf('limitToolList', '/LimitedList.js', '3.5 kB'),
  await checkHalf('useToolForm', '/FormForAgents.js', '14.5 kB'),
  await checkHalf('useDraft', '/draftForAgents.js', '12.9 kB'),
  await checkHalf('useListTool', '/ListForAgents.js', '6.4 kB'),
  await checkHalf('useMcpTools', '/serverTools.js', '2.2 kB'),
  check('On the first plain JSON Schema check', '9.3 kB', react('/validateJsonSchema.js'), [
    upFront,
    listing,
    callFlow,
  ]),
  check('On the first confirmation', '7.4 kB', react('/showDialog.js'), [
    upFront,
    listing,
    callFlow,
  ]),
]
