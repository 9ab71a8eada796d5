import { test as base } from '@playwright/test'
import { build } from 'esbuild'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { basename } from 'node:path'
import { fileURLToPath } from 'node:url'

async function bundlePage() {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL('page.ts', import.meta.url))],
    conditions: ['@toolmount/source'],
    bundle: true,
    splitting: true,
    format: 'esm',
    minify: true,
    outdir: 'unwritten',
    write: false,
  })
  return new Map(outputFiles.map(({ path, text }) => [`/${basename(path)}`, text]))
}

async function serve(files, hostname) {
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost')
    const script = files.get(pathname)
    if (script) return response.setHeader('content-type', 'text/javascript').end(script)
    const { headers } = JSON.parse(searchParams.get('page') ?? '{}')
    response.writeHead(200, { 'content-type': 'text/html', ...headers })
    response.end('<!doctype html><body><script type="module" src="/page.js"></script>')
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  const origin = `http://${hostname}:${server.address().port}`
  const url = (page?) =>
    `${origin}/?page=${encodeURIComponent(JSON.stringify({ name: 'top', ...page }))}`
  return { server, origin, url }
}

/** Two real origins that serve `page.ts`. `url(options)` sets its options and response headers. */
export const test = base.extend({
  sites: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern for dependencies.
    async ({}, provide) => {
      const files = await bundlePage()
      const [top, other] = [await serve(files, 'localhost'), await serve(files, '127.0.0.1')]
      await provide({ top, other })
      for (const { server } of [top, other]) server.close().closeAllConnections()
    },
    { scope: 'worker' },
  ],
})

export async function addFrame(page, src, allow = '') {
  const element = await page.evaluateHandle(
    (attributes) =>
      new Promise((resolve) => {
        const frame = Object.assign(document.createElement('iframe'), attributes)
        document.body.appendChild(frame).onload = () => resolve(frame)
      }),
    { src, allow },
  )
  return element.contentFrame()
}

export const statusIn = (frame) =>
  frame.evaluate(() => {
    const { supported, registered, error } = window.fixture?.status ?? {}
    return { supported, registered, error: error?.message }
  })

export const listedIn = (frame) =>
  frame.evaluate(() => window.fixture?.tools.map(({ name }) => name).sort())
