import { build } from 'esbuild'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { basename } from 'node:path'
import { fileURLToPath } from 'node:url'

const STRICT_POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; require-trusted-types-for 'script'; trusted-types 'none'"

/**
 * Serves a production bundle of `entry`, with its lazy chunks and styles, on a free port. Any other
 * path is the page, and `/strict` has a strict CSP with Trusted Types. `onRequest` sees each request
 * first, and returns true if it has answered. `plugins` are esbuild's.
 */
export async function serveBundle(
  entry,
  { main = '', css = '', hostname, onRequest, plugins } = {},
) {
  const { outputFiles } = await build({
    entryPoints: { page: fileURLToPath(entry) },
    conditions: ['@toolmount/source'],
    plugins,
    bundle: true,
    splitting: true,
    format: 'esm',
    minify: true,
    jsx: 'automatic',
    outdir: 'unwritten',
    write: false,
  })
  const importedCss = outputFiles.find(({ path }) => basename(path) === 'page.css')?.text ?? ''
  const files = new Map([
    ...outputFiles.map(({ path, text }) => [`/${basename(path)}`, ['text/javascript', text]]),
    ['/page.css', ['text/css', importedCss + css]],
  ])
  const html = `<!doctype html><html lang="en"><title>Shop</title>
    <meta name="viewport" content="width=device-width"><link rel="stylesheet" href="/page.css">
    <main>${main}</main><script type="module" src="/page.js"></script></html>`

  const server = createServer((request, response) => {
    if (onRequest?.(request, response)) return
    const [type, body] = files.get(request.url) ?? ['text/html', html]
    if (request.url === '/strict') response.setHeader('content-security-policy', STRICT_POLICY)
    response.setHeader('content-type', `${type}; charset=utf-8`).end(body)
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  return {
    origin: `http://${hostname ?? 'localhost'}:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  }
}
