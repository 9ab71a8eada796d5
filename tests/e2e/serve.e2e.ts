import { expect, test } from '@playwright/test'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createServer } from 'node:net'
import { text } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'
import { signOut } from '../../apps/support-desk/test/deskTest.js'
import { freePort } from './freePort.js'

const script = fileURLToPath(new URL('../../scripts/serve.js', import.meta.url))
let server

function serve(ports: Record<string, number>) {
  const env = { ...process.env, ...ports, DATABASE_FILE: test.info().outputPath('demo.db') }
  server = spawn(process.execPath, [script], { env })
}

test.afterEach(() => server.kill())

test('one command serves both demos and their API, and one Ctrl-C stops them', async ({
  page,
  context,
}) => {
  const [DESK_PORT, BISTRO_PORT] = await Promise.all([freePort(), freePort()])
  serve({ DESK_PORT, BISTRO_PORT })
  const banner = String((await once(server.stdout, 'data'))[0])
  const urls = banner.match(/http:\S+/g)
  expect(urls).toEqual([
    `http://localhost:${DESK_PORT}`,
    `http://localhost:${BISTRO_PORT}`,
    expect.stringContaining('http://127.0.0.1:'),
  ])
  const byAddress = await page.request.get(`${urls[0]}/help`, {
    headers: { host: `127.0.0.1:${DESK_PORT}` },
    maxRedirects: 0,
  })
  expect(byAddress.headers().location).toBe(`${urls[0]}/help`)

  // The two share one cookie jar, since cookies ignore ports.
  await page.goto(urls[1])
  await expect(page).toHaveTitle(/Bistro/)
  await page.evaluate(() => fetch('/api/bistro/session', { method: 'POST' }).then(() => {}))
  const bistroCookies = await context.cookies()
  await page.goto(urls[0])
  await signOut(page)
  await expect(page.getByRole('heading', { name: 'Sign in' })).toBeVisible()
  expect(await context.cookies()).toEqual(bistroCookies)
  expect((await page.request.get(`${urls[1]}/api/bistro/orders`)).status()).toBe(200)

  server.kill('SIGINT')
  await once(server, 'exit')
  for (const url of urls) await expect(fetch(url)).rejects.toThrow()
})

for (const [variable, host] of Object.entries({
  DESK_PORT: 'localhost',
  BISTRO_PORT: 'localhost',
  API_PORT: '127.0.0.1',
})) {
  test(`a taken ${variable} is named, and nothing keeps running`, async () => {
    const other = createServer().listen(0, host).unref()
    await once(other, 'listening')
    const { port } = other.address()
    serve({ DESK_PORT: await freePort(), BISTRO_PORT: await freePort(), [variable]: port })
    const [message, [code]] = await Promise.all([text(server.stderr), once(server, 'exit')])
    other.close()
    expect(message).toContain(
      `Port ${port} is taken. Stop the program that uses it, or set ${variable} to a free port.`,
    )
    expect(code).toBe(1)
  })
}
