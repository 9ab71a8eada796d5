import { test as base } from '@playwright/test'
import { readFileSync } from 'node:fs'
import { serveBundle } from '../e2e/serveBundle.js'

function setHeaders(request, response) {
  const { searchParams } = new URL(request.url, 'http://localhost')
  const { headers = {} } = JSON.parse(searchParams.get('page') ?? '{}')
  response.setHeaders(new Headers(headers))
}

async function serve(hostname) {
  const site = await serveBundle(new URL('page.ts', import.meta.url), {
    hostname,
    onRequest: setHeaders,
  })
  const url = (page?) =>
    `${site.origin}/?page=${encodeURIComponent(JSON.stringify({ name: 'top', ...page }))}`
  return { ...site, url }
}

/** Two real origins that serve `page.ts`. `url(options)` sets its options and response headers. */
export const test = base.extend({
  sites: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern for dependencies.
    async ({}, provide) => {
      const [top, other] = [await serve('localhost'), await serve('127.0.0.1')]
      await provide({ top, other })
      for (const site of [top, other]) site.close()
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

/** The standalone build of `@w3c/webmcp-polyfill`. */
export const polyfillScript = readFileSync(
  new URL('polyfill.js', import.meta.resolve('@w3c/webmcp-polyfill')),
  'utf8',
)
