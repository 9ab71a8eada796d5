import { build } from 'esbuild'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { fileURLToPath } from 'node:url'

const html = '<!doctype html><meta charset="utf-8"><main></main><script src="/page.js"></script>'

export async function serveShop() {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL('page.tsx', import.meta.url))],
    conditions: ['@toolmount/source'],
    bundle: true,
    write: false,
    minify: true,
    jsx: 'automatic',
  })
  const server = createServer(({ url }, response) => {
    const isScript = url === '/page.js'
    response.setHeader('content-type', isScript ? 'text/javascript' : 'text/html')
    response.end(isScript ? outputFiles[0].text : html)
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  return { url: `http://localhost:${server.address().port}/`, close: () => server.close() }
}
