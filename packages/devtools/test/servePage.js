import { build } from 'esbuild'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { fileURLToPath } from 'node:url'

const strictPolicy =
  "default-src 'none'; script-src 'self'; style-src 'self'; require-trusted-types-for 'script'; trusted-types 'none'"
const html = `<!doctype html><html lang="en"><title>Shop</title>
  <meta name="viewport" content="width=device-width"><link rel="stylesheet" href="/page.css">
  <main><h1>Shop</h1><div id="shop"></div><button id="last">Last on the page</button></main>
  <script src="/page.js"></script></html>`
// Rules that would reach the inspector if it were not isolated.
const css = `:not(:defined) { display: none } html { font-size: 30px }
  body { text-transform: uppercase; letter-spacing: 2px; font-style: italic } button { border-radius: 0 !important }
  #last { display: block; margin: 150vh 0 0 auto }`

/** Serves `page.tsx` on a free port. At `/strict` it has a strict CSP with Trusted Types. */
export async function servePage() {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL('page.tsx', import.meta.url))],
    conditions: ['@toolmount/source'],
    bundle: true,
    write: false,
    minify: true,
    jsx: 'automatic',
  })
  const files = {
    '/page.js': ['text/javascript', outputFiles[0].text],
    '/page.css': ['text/css', css],
  }
  const server = createServer((request, response) => {
    const [type, body] = files[request.url] ?? ['text/html', html]
    if (request.url === '/strict') response.setHeader('content-security-policy', strictPolicy)
    response.setHeader('content-type', `${type}; charset=utf-8`).end(body)
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  return { origin: `http://localhost:${server.address().port}`, close: () => server.close() }
}
