// Bundles zod-to-json-schema into dist/zod.js. As a dependency it would make npm install zod, its
// required peer, for every user.
import { build } from 'esbuild'
import { readFileSync } from 'node:fs'

const licence = readFileSync(new URL('../../LICENSE', import.meta.resolve('zod-to-json-schema')))

await build({
  entryPoints: ['src/zod.ts'],
  outfile: 'dist/zod.js',
  bundle: true,
  format: 'esm',
  sourcemap: true,
  external: ['zod'],
  banner: { js: `/*! Includes zod-to-json-schema.\n\n${licence}*/` },
})
