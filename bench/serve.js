import { build } from 'esbuild'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { preview } from 'vite'

/** Makes a production build of each page from its script, and serves them at `/<name>/`. */
export async function serve(folder, scripts) {
  for (const [name, contents] of Object.entries(scripts)) {
    const outdir = join(folder, 'dist', name)
    mkdirSync(outdir, { recursive: true })
    writeFileSync(join(outdir, 'index.html'), '<script type="module" src="stdin.js"></script>')
    await build({
      stdin: { contents, resolveDir: join(folder, 'page') },
      outdir,
      bundle: true,
      minify: true,
      splitting: true,
      format: 'esm',
      define: {
        'process.env.NODE_ENV': '"production"',
        __VUE_OPTIONS_API__: 'false',
        __VUE_PROD_DEVTOOLS__: 'false',
        __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: 'false',
      },
    })
  }
  // An isolated page gets a finer clock.
  const headers = {
    'Cross-Origin-Opener-Policy': 'same-origin',
    'Cross-Origin-Embedder-Policy': 'require-corp',
  }
  const server = await preview({ root: folder, configFile: false, preview: { port: 0, headers } })
  return { url: server.resolvedUrls.local[0], close: () => server.close() }
}
