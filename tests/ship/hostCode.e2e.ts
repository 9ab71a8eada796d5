// When the host's code is fetched, in a Vite build of the tarballs.
import { expect, test } from '@playwright/test'
import { createProject } from '../../scripts/createProject.js'
import { connectCdpAgent } from '../e2e/connectCdpAgent.js'
import { locked } from './project.js'
import { serveBuild } from './serveProject.js'

let project, built

test.beforeAll(async () => {
  project = await createProject({
    from: ['tests/ship/apps/vue', 'tests/ship/schemas/zod'],
    packages: ['core', 'vue'],
    install: [locked('vue'), locked('zod')],
  })
})
test.afterEach(() => built?.close())
test.afterAll(() => project?.remove())

async function serveStartingWith(line) {
  const transform = (code, file) => (file.endsWith('/client.ts') ? `${line}\n${code}` : undefined)
  built = await serveBuild(project.folder, [{ name: 'first-line', transform }])
  return built.url
}

test('it is fetched while the app is still starting', async ({ page }) => {
  const url = await serveStartingWith('await new Promise(() => {})')
  const requested = page.waitForRequest('**/connect-*.js')
  await page.goto(url)
  await requested
  await expect(page.locator('#app')).toBeEmpty()
})

test('an app that preloads it lists its tools with no later download', async ({ page }) => {
  const url = await serveStartingWith("import '@toolmount/core/preload'")
  const html = await (await fetch(url)).text()
  const isInHtml = ({ pathname }) => html.includes(pathname)
  await page.route(
    (address) => !isInHtml(address),
    (route) => route.abort(),
  )
  const agent = await connectCdpAgent(page)
  await page.goto(url)
  await expect.poll(agent.names).toContain('filter_tickets')
})
