import { build } from 'esbuild'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'

export const here = (path) => new URL(path, import.meta.url)
const folder = dirname(fileURLToPath(import.meta.url))

/** Gives the adapters and the shared pages this folder's chat libraries, as in an app that has them. */
export const librariesFromHere = {
  name: 'libraries-from-here',
  setup({ onResolve, resolve }) {
    onResolve({ filter: /^(ai$|@ai-sdk\/|@ag-ui\/|rxjs$)/ }, ({ path, kind, resolveDir }) =>
      resolveDir.startsWith(folder) ? undefined : resolve(path, { kind, resolveDir: folder }),
    )
  },
}

/** CopilotKit's styles bring fonts for formulas. */
export const noFonts = {
  name: 'no-fonts',
  setup: ({ onResolve }) => onResolve({ filter: /\.(woff2?|ttf)$/ }, () => ({ external: true })),
}

/** Imports a module for Node with this folder's chat libraries. */
export async function importWithLibraries(entry) {
  const temporary = mkdtempSync(join(tmpdir(), 'toolmount-'))
  const outfile = join(temporary, 'server.cjs')
  try {
    await build({
      entryPoints: [fileURLToPath(entry)],
      conditions: ['@toolmount/source'],
      plugins: [librariesFromHere],
      bundle: true,
      platform: 'node',
      outfile,
    })
    return (await import(pathToFileURL(outfile).href)).default
  } finally {
    rmSync(temporary, { recursive: true })
  }
}
