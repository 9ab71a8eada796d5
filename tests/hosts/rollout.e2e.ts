import { expect } from '@playwright/test'
import { generateKeyPairSync, sign } from 'node:crypto'
import { findBrowser } from '../../scripts/browser.js'
import { addFrame, listedIn, statusIn, test } from './siteTest.js'

// Chromium as a visitor has it, with no WebMCP flag, except that it trusts this file's tokens.
const { publicKey, privateKey } = generateKeyPairSync('ed25519')
const trusted = publicKey.export({ type: 'spki', format: 'der' }).subarray(-32).toString('base64')
test.use({
  launchOptions: {
    executablePath: findBrowser(),
    args: [
      `--origin-trial-public-key=${trusted}`,
      '--host-resolver-rules=MAP insecure.test 127.0.0.1',
      '--no-proxy-server',
    ],
  },
})

function tokenFor(origin, claims?) {
  const expiry = Math.floor(Date.now() / 1000) + 3600
  const payload = Buffer.from(JSON.stringify({ origin, feature: 'WebMCP', expiry, ...claims }))
  const [version, length] = [Buffer.of(3), Buffer.alloc(4)]
  length.writeUInt32BE(payload.length)
  const signature = sign(null, Buffer.concat([version, length, payload]), privateKey)
  return Buffer.concat([version, signature, length, payload]).toString('base64')
}

const inTrial = (site, headers?) =>
  site.url({ headers: { 'Origin-Trial': tokenFor(site.origin), ...headers } })

const install = (page, token) => page.evaluate((each) => toolmount.installOriginTrial(each), token)

/** Also checks the diagnosis against what the browser does with a tool. */
async function expectCauses(frame, ...causes) {
  const { available, problems } = await frame.evaluate(() => toolmount.diagnoseWebMCP())
  expect(problems.map(({ cause }) => cause)).toEqual(causes)
  const accepted = await frame.evaluate(async () => {
    const tool = {
      name: crypto.getRandomValues(new Uint32Array(1)).join(),
      description: 'A probe.',
    }
    return document.modelContext?.registerTool({ ...tool, execute() {} }).then(
      () => true,
      () => false,
    )
  })
  expect(available).toBe(accepted ?? false)
  return problems[0]?.fix
}

test('a token turns WebMCP on for the tools that are already mounted', async ({ page, sites }) => {
  await page.clock.install()
  await page.goto(sites.top.url())
  await expect.poll(() => statusIn(page)).toEqual({ supported: false, registered: false })
  await page.clock.runFor(12_000)
  expect(await expectCauses(page, 'no_support')).toContain('installOriginTrial')

  const token = tokenFor(sites.top.origin)
  for (const each of [undefined, '', ` ${token}\n`, token]) await install(page, each)
  await expect(page.locator('meta[http-equiv]')).toHaveCount(1)
  await expect.poll(() => statusIn(page)).toEqual({ supported: true, registered: true })
  await expect.poll(() => listedIn(page)).toEqual(['top'])
  await expectCauses(page)

  await page.reload()
  await expectCauses(page, 'no_support')
})

for (const [kind, make, cause] of [
  ['has expired', (origin) => tokenFor(origin, { expiry: 1e9 }), 'token_expired'],
  ['is for another port', () => tokenFor('http://localhost:1'), 'token_for_other_origin'],
  ['is for another trial', (origin) => tokenFor(origin, { feature: 'X', expiry: 1 }), 'no_support'],
  ['is not a token', () => 'your token here!', 'no_support'],
]) {
  test(`a token that ${kind}`, async ({ page, sites }) => {
    await page.goto(sites.top.url())
    await install(page, make(sites.top.origin))
    await expectCauses(page, cause)
  })
}

test('a token covers a subdomain only if it says so', async ({ page, sites }) => {
  await page.goto(sites.top.url().replace('localhost', 'shop.localhost'))
  await install(page, tokenFor(sites.top.origin))
  await expectCauses(page, 'token_for_other_origin')
  await install(page, tokenFor(sites.top.origin, { isSubdomain: true, expiry: 1e9 }))
  await expectCauses(page, 'token_expired')
})

test('an insecure context', async ({ page, sites }) => {
  await page.goto(inTrial(sites.top).replace('localhost', 'insecure.test'))
  expect(await expectCauses(page, 'insecure_context')).toContain('HTTPS')
})

const [policy, cluster] = [{ 'Permissions-Policy': 'tools=()' }, { 'Origin-Agent-Cluster': '?0' }]
for (const [headers, ...causes] of [
  [{ 'Permissions-Policy': 'tools=(self)' }],
  [policy, 'permissions_policy'],
  [cluster, 'origin_agent_cluster'],
  [{ ...policy, ...cluster }, 'permissions_policy', 'origin_agent_cluster'],
]) {
  test(`the headers ${JSON.stringify(headers)}`, async ({ page, sites }) => {
    await page.goto(inTrial(sites.top, headers))
    await expectCauses(page, ...causes)
  })
}

test('a cross-origin frame, without and with allow="tools"', async ({ page, sites }) => {
  await page.goto(inTrial(sites.top))
  const barred = await addFrame(page, inTrial(sites.other))
  expect(await expectCauses(barred, 'frame_not_allowed')).toContain('allow="tools"')
  await expectCauses(await addFrame(page, inTrial(sites.other), 'tools'))
})

test("a same-origin frame under its parent's policy", async ({ page, sites }) => {
  await page.goto(inTrial(sites.top, policy))
  await expectCauses(await addFrame(page, inTrial(sites.top)), 'permissions_policy')
})
