import { expect, test } from '@playwright/test'
import { build } from 'esbuild'
import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { answerConfirmation } from '../e2e/answerConfirmation.js'
import { connectCdpAgent } from '../e2e/connectCdpAgent.js'

const pathOf = (path) => fileURLToPath(new URL(path, import.meta.url))
const { version } = JSON.parse(readFileSync(pathOf('../../packages/core/package.json'), 'utf8'))
let bundle

test.beforeAll(async () => {
  const { outputFiles } = await build({
    entryPoints: [pathOf('copy.tsx')],
    conditions: ['@toolmount/source'],
    define: { 'process.env.NODE_ENV': '"development"' },
    bundle: true,
    jsx: 'automatic',
    write: false,
  })
  bundle = outputFiles[0].text
})

async function open(page, otherVersion) {
  const warnings = []
  page.on('console', (message) => message.type() === 'warning' && warnings.push(message.text()))
  const agent = await connectCdpAgent(page)
  await page.route('**', (route) => route.fulfill({ contentType: 'text/html', body: '<body>' }))
  await page.goto('http://localhost/')
  // It also shows that the source names the package's version.
  expect(bundle).toContain(`VERSION = "${version}"`)
  const other = bundle.replace(`VERSION = "${version}"`, `VERSION = "${otherVersion}"`)
  for (const content of [bundle, other]) await page.addScriptTag({ content })
  await agent.waitFor('send_a')
  await agent.waitFor('send_b')
  return { agent, warnings }
}

for (const otherVersion of [version, '99.0.0']) {
  test(`beside a copy of ${otherVersion}, forms stay apart, one dialog opens and codes are kept`, async ({
    page,
  }) => {
    const { agent } = await open(page, otherVersion)
    const sending = agent.call('send_b', { text: 'hello' })
    await expect(page.getByText('Send hello from b')).toBeVisible()
    await expect(page.getByLabel('a', { exact: true })).toHaveValue('')
    expect(await agent.call('send_a', { text: 'too' })).toMatchObject({ code: 'busy' })
    await answerConfirmation(page, 'Confirm')
    expect(await sending).toEqual({ ok: true })
    expect(await page.evaluate(() => window.saved)).toEqual(['b hello'])

    const refused = agent.call('send_a', { text: 'refuse' })
    await answerConfirmation(page, 'Confirm')
    expect(await refused).toEqual({ ok: false, code: 'full', error: 'The box is full.' })
  })
}

test('copies of one version share the page context, and say nothing', async ({ page }) => {
  const { agent, warnings } = await open(page, version)
  expect(Object.keys(await agent.call('get_page_context'))).toEqual(['a', 'b'])
  expect(warnings).toEqual([])
})

test('copies of different versions say so', async ({ page }) => {
  const { warnings } = await open(page, '99.0.0')
  expect(warnings).toEqual([expect.stringContaining(`versions ${version} and 99.0.0`)])
})
