import { expect } from '@playwright/test'
import { statusIn, test } from './siteTest.js'

function watchChunks(page) {
  const chunks = []
  page.on('request', (request) => chunks.push(/\/(\w+)-\w+\.js/.exec(request.url())?.[1]))
  return () => chunks.filter((name) => name === 'connect' || name?.endsWith('Hosts'))
}

for (const [host, replace, expected] of [
  ['native WebMCP', () => {}, ['connect']],
  [
    'a host with only registerTool',
    () => Object.defineProperty(document, 'modelContext', { value: { registerTool() {} } }),
    ['connect', 'olderHosts'],
  ],
]) {
  test(`${host} loads only ${expected.join(' and ')}`, async ({ page, sites }) => {
    const chunks = watchChunks(page)
    await page.addInitScript(replace)
    await page.goto(sites.top.url())
    await expect.poll(() => statusIn(page)).toMatchObject({ registered: true })
    expect(chunks()).toEqual(expected)
  })
}

for (const binding of ['React', 'Vue']) {
  test(`${binding}: code that fails to load is an error, then retried`, async ({ page, sites }) => {
    const problems = []
    page.on('pageerror', (error) => problems.push(error))
    await page.route('**/connect-*.js', (route) => route.abort())
    await page.goto(sites.top.url({ binding }))
    await expect
      .poll(() => statusIn(page))
      .toEqual({ supported: true, registered: false, error: expect.stringContaining('/connect-') })
    await page.unrouteAll()
    await expect.poll(() => statusIn(page)).toEqual({ supported: true, registered: true })
    expect(problems).toEqual([])
  })
}

async function failForLongerThanTheLooks(page, sites) {
  await page.clock.install()
  await page.route('**/connect-*.js', (route) => route.abort())
  await page.goto(sites.top.url())
  await expect.poll(() => statusIn(page)).toHaveProperty('error', expect.any(String))
  await page.clock.pauseAt(Date.now() + 60_000)
  await page.clock.runFor(12_000)
}

test('code that failed for over 10 s is fetched as soon as the browser is online', async ({
  page,
  context,
  sites,
}) => {
  await failForLongerThanTheLooks(page, sites)
  await context.setOffline(true)
  await page.unrouteAll()
  expect(await statusIn(page)).toMatchObject({ registered: false })
  await context.setOffline(false)
  await expect.poll(() => statusIn(page)).toEqual({ supported: true, registered: true })
})

test('code that failed for over 10 s is fetched again with no online event', async ({
  page,
  sites,
}) => {
  await failForLongerThanTheLooks(page, sites)
  await page.clock.runFor(60_000)
  await page.unrouteAll()
  await expect(async () => {
    await page.clock.runFor(30_000)
    expect(await statusIn(page)).toEqual({ supported: true, registered: true })
  }).toPass({ timeout: 15_000 })
})
