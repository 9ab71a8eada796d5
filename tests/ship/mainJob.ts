import { expect, type Page } from '@playwright/test'
import { answerConfirmation } from '../e2e/answerConfirmation.js'
import { connectCdpAgent } from '../e2e/connectCdpAgent.js'

export const TICKET_TOOLS = [
  'filter_tickets',
  'get_page_context',
  'open_report',
  'ping',
  'prepare_view',
  'save_view',
]

/** Opens one of the apps in `apps/`. `problems` collects its errors and warnings. */
export async function openApp(page: Page, url: string) {
  const problems = []
  page.on('pageerror', (error) => problems.push(error.message))
  page.on('console', (line) => /error|warning/.test(line.type()) && problems.push(line.text()))
  const agent = await connectCdpAgent(page)
  await page.goto(url)
  await expect(page.getByText('Agent ready')).toBeVisible()
  await expect.poll(agent.names).toEqual(TICKET_TOOLS)
  return { agent, problems }
}

/** An agent lists a tool and calls it, the page changes, and the tool leaves with its component. */
export async function runMainJob(page: Page, url: string) {
  const { agent, problems } = await openApp(page, url)
  const heading = () => page.getByRole('heading').textContent()

  expect(agent.list().find(({ name }) => name === 'filter_tickets').inputSchema).toEqual({
    type: 'object',
    properties: {
      status: { type: 'string', enum: ['open', 'closed'] },
      limit: { type: 'number', default: 5 },
    },
    required: ['status'],
  })
  await agent.call('filter_tickets', { status: 'open' })
  expect(await heading()).toBe('5 open tickets')
  expect(await agent.call('filter_tickets', { status: 'Closed', limit: '2' })).toMatchObject({
    was: '5 open tickets',
  })
  expect(await agent.call('filter_tickets', { status: 'lost' })).toMatchObject({
    code: 'invalid_input',
    issues: [{ path: 'status' }],
  })
  expect(await heading()).toBe('2 closed tickets')

  const { draftId } = await agent.call('prepare_view', { status: 'open' })
  const saving = agent.call('save_view', { draftId })
  await answerConfirmation(page, 'Confirm')
  expect(await saving).toEqual({ ok: true })
  expect(await heading()).toBe('Saved open')

  await agent.call('open_report')
  await expect.poll(agent.names).toEqual(['open_report', 'ping', 'read_report'])
  expect(problems).toEqual([])
}
