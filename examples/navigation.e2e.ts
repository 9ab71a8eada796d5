import { expect, test } from '@playwright/test'
import { spawn } from 'node:child_process'
import { connectAgent } from '../packages/testing/src/playwright/connectAgent.js'
import { createProject, run } from '../scripts/createProject.js'
import { connectCdpAgent } from '../tests/e2e/connectCdpAgent.js'
import { freePort } from '../tests/e2e/freePort.js'

process.env.NEXT_TELEMETRY_DISABLED = process.env.NUXT_TELEMETRY_DISABLED = '1'

const BASE_PATH = '/desk'
process.env.BASE_PATH = process.env.NUXT_APP_BASE_URL = BASE_PATH

const examples = {
  next: {
    binding: 'react',
    start: ['node_modules/next/dist/bin/next', 'start', '-H', 'localhost'],
  },
  nuxt: { binding: 'vue', start: ['.output/server/index.mjs'], hasBlocker: true },
}

/** Calls a tool, and reads the page and its tools in the very task that gets the answer. */
const callAndLook = (page, name, input = {}) =>
  page.evaluate(
    async ([name, input]) => {
      const { modelContext } = document
      const tool = (await modelContext.getTools()).find((each) => each.name === name)
      await modelContext.executeTool(tool, input)
      const heading = document.querySelector('h1')?.textContent
      return [heading, ...(await modelContext.getTools()).map((each) => each.name).sort()]
    },
    [name, input],
  )

async function navigateAsAgent(page, url) {
  const problems = []
  page.on('pageerror', (error) => problems.push(error.message))
  page.on('console', (line) => /error|warning/.test(line.type()) && problems.push(line.text()))
  const agent = await connectCdpAgent(page)

  expect(await (await page.goto(url)).text()).toMatch(/No agent.*<h1>Tickets/s)
  await expect(page.getByText('Agent ready')).toBeVisible()
  await expect.poll(agent.names).toEqual(['list_tickets', 'open_page', 'open_ticket'])

  const ticketTools = ['back_to_list', 'open_page', 'open_ticket', 'read_ticket']
  expect(await callAndLook(page, 'open_ticket', { id: 1 })).toEqual(['Ticket 1', ...ticketTools])
  expect(await agent.call('read_ticket')).toEqual({ id: '1', subject: 'Late parcel' })

  // The same route with another parameter: the same tools must now answer for the other ticket.
  expect(await callAndLook(page, 'open_ticket', { id: 2 })).toEqual(['Ticket 2', ...ticketTools])
  expect(await agent.call('read_ticket')).toEqual({ id: '2', subject: 'Wrong size' })

  expect(await callAndLook(page, 'back_to_list')).toEqual([
    'Tickets',
    'list_tickets',
    'open_page',
    'open_ticket',
  ])

  await page.goto(`${url}/tickets/2`)
  await expect.poll(agent.names).toEqual(ticketTools)
  expect(problems).toEqual([])
}

async function openPages(page, url, { hasBlocker }) {
  const agent = await connectAgent(page)
  await page.goto(url)
  await agent.waitFor('list_tickets', { timeoutMs: 15_000 })

  async function open(path, expected, ownTools = []) {
    const tools = ['open_page', 'open_ticket', ...ownTools].sort()
    expect(await agent.call('open_page', { path })).toEqual({ ...expected, tools })
    expect(agent.listAtLastAnswer().map(({ name }) => name)).toEqual(tools)
    await expect(page).toHaveURL(url + expected.path)
  }
  const blockedAt = (path) => ({ ok: false, code: 'blocked', error: expect.any(String), path })

  const [, { id }] = await agent.call('list_tickets')
  await open(`/tickets/${id}`, { path: '/tickets/2' }, ['back_to_list', 'read_ticket'])
  expect(await agent.call('read_ticket')).toEqual({ id: '2', subject: 'Wrong size' })
  await open('/report', { path: '/report' }, ['read_report'])
  expect(await agent.call('read_report')).toEqual({ total: 2 })

  await open('/admin', blockedAt('/sign-in'))
  await open('/settings', { path: '/settings/profile' })
  if (!hasBlocker) return
  await page.getByLabel('Name').fill('Ada')
  page.once('dialog', (dialog) => dialog.dismiss())
  await open('/', blockedAt('/settings/profile'))
}

for (const [name, { binding, start, hasBlocker }] of Object.entries(examples)) {
  test(`${name}: the call after a navigation finds the new tools`, async ({ page }) => {
    const project = await createProject({ from: [`examples/${name}`], packages: ['core', binding] })
    let server
    try {
      await run(project.folder, 'npm', 'run', 'build')
      const port = await freePort()
      // Playwright sets FORCE_COLOR, and Node warns on stderr when NO_COLOR is set beside it.
      const env = { ...process.env, FORCE_COLOR: undefined, PORT: String(port), HOST: 'localhost' }
      server = spawn(process.execPath, start, { cwd: project.folder, env })
      let serverErrors = ''
      server.stderr.on('data', (text) => (serverErrors += text))
      const url = `http://localhost:${port}${BASE_PATH}`
      await expect(() => fetch(`${url}/tickets/1`)).toPass({ timeout: 60_000 })

      await navigateAsAgent(page, url)
      await openPages(page, url, { hasBlocker })
      expect(serverErrors).toBe('')
    } finally {
      server?.kill()
      project.remove()
    }
  })
}
