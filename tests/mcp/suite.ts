import { expect } from '@playwright/test'
import { test } from '../../packages/testing/src/playwright/test.js'
import { answerConfirmation } from '../e2e/answerConfirmation.js'
import { serveBundle } from '../e2e/serveBundle.js'
import { OrderServer, serverTool } from './OrderServer.js'

const OFFERED = ['get_order', 'read_report', 'refund_order']
const never = () => new Promise(() => {})

/** `entry` is a page that calls `showOrder` with one version of the SDK's client. */
export function testMcpTools(entry, framework) {
  let site
  let server
  test.beforeAll(async () => {
    const onRequest = (request, response) =>
      request.url === '/mcp' && (void server.answer(request, response), true)
    site = await serveBundle(entry, { onRequest })
  })
  test.afterAll(() => site.close())

  const expectTools = (agent, names) =>
    expect.poll(async () => (await agent.list()).map(({ name }) => name).sort()).toEqual(names)

  async function load(page, setup) {
    server = new OrderServer()
    await page.addInitScript((given) => Object.assign(window, given), { framework, ...setup })
    await page.goto(site.origin)
    await page.waitForFunction(() => window.shop)
  }

  async function open(page, agent, setup?) {
    await load(page, setup)
    await expectTools(agent, OFFERED)
    await expect.poll(() => server.hasListener).toBe(true)
  }

  async function refund(page, agent, amount) {
    const answer = agent.call('refund_order', { amount })
    await answerConfirmation(page, 'Confirm')
    return answer
  }

  test('only the named tools of a paged list are offered, and they answer', async ({
    page,
    agent,
  }) => {
    await open(page, agent)
    expect(server.listings).toBe(1)
    expect(await agent.call('get_order', { orderId: 'B2' })).toEqual({ id: 'B2', total: 50 })
    expect(await agent.call('read_report')).toBe('First.\nSecond.')
    expect(await agent.call('get_order')).toMatchObject({ code: 'invalid_input' })

    const answer = agent.call('refund_order', { amount: 5 })
    await expect(page.getByRole('dialog')).toContainText(/Refund.*amount.*5.*orderId.*A1/s)
    expect(server.refunds.size).toBe(0)
    await answerConfirmation(page, 'Confirm')
    expect(await answer).toBe('Refunded.')
    expect([...server.refunds]).toEqual([[expect.any(String), { orderId: 'A1', amount: 5 }]])
    expect(await refund(page, agent, 51)).toEqual({
      ok: false,
      code: 'failed',
      error: 'That is more than was paid.',
    })
  })

  test('a bound argument cannot be overridden, and names the record', async ({ page, agent }) => {
    await open(page, agent)
    const { inputSchema } = (await agent.list()).find(({ name }) => name === 'refund_order')
    expect(JSON.stringify(inputSchema)).not.toContain('orderId')
    for (const path of ['orderId', 'order_id']) {
      const answer = await agent.call('refund_order', { amount: 5, [path]: 'B2' })
      expect(answer).toMatchObject({ code: 'invalid_input', issues: [{ path }] })
    }

    const answer = agent.call('refund_order', { amount: 5 })
    await expect(page.getByRole('dialog')).toBeVisible()
    await page.keyboard.press('Shift')
    await page.evaluate(() => shop.show('B2'))
    expect(await answer).toMatchObject({ code: 'cancelled' })
    expect(await agent.call('refund_order', { amount: 5 })).toMatchObject({ code: 'stale' })
    expect(server.calls).toEqual([])
    await refund(page, agent, 5)
    expect([...server.refunds.values()]).toEqual([{ orderId: 'B2', amount: 5 }])

    await page.evaluate(() => shop.show(undefined))
    await expectTools(agent, ['get_order', 'read_report'])
  })

  test('the tools follow a list that changes @full', async ({ page, agent }) => {
    await open(page, agent)
    const added = [
      serverTool('ship_order', { orderId: { type: 'string' } }),
      serverTool('drop_db', {}),
    ]
    await server.setTools([...server.tools.filter(({ name }) => name !== 'get_order'), ...added])
    await expectTools(agent, ['read_report', 'refund_order', 'ship_order'])
    expect(await page.evaluate(() => shop.notified)).toEqual(['notifications/tools/list_changed'])

    const answer = agent.call('ship_order')
    await expect(page.getByRole('dialog')).toContainText('Ship order A1')
    await answerConfirmation(page, 'Cancel')
    expect([await answer, server.calls]).toMatchObject([{ code: 'declined' }, []])
  })

  test('a lost connection leaves a commit in doubt, and it runs once @full', async ({
    page,
    agent,
  }) => {
    await open(page, agent, { timeoutMs: 3000 })
    server.hold = never()
    const answer = refund(page, agent, 5)
    await expect.poll(() => server.refunds.size).toBe(1)
    server.goDown()
    expect(await answer).toMatchObject({ code: 'outcome_unknown' })
    expect(await agent.call('read_report')).toMatchObject({ code: 'failed' })

    // Nobody was there to be told of this change.
    server.tools = server.tools.filter(({ name }) => name !== 'get_order')
    server.hold = server.fault = undefined
    await expectTools(agent, ['read_report', 'refund_order'])
    expect(await refund(page, agent, 5)).toBe('Refunded.')
    expect([server.calls.length, server.refunds.size]).toEqual([2, 1])
  })

  test('a closed client lists nothing until it connects again @full', async ({ page, agent }) => {
    await open(page, agent)
    await page.evaluate(() => shop.client.close())
    await expectTools(agent, [])
    await page.evaluate(() => shop.connect())
    await expectTools(agent, OFFERED)
  })

  test('a refusal by HTTP status is known, and its body stays out @full', async ({
    page,
    agent,
  }) => {
    await open(page, agent)
    server.fault = 403
    expect(await refund(page, agent, 5)).toEqual({
      ok: false,
      code: 'failed',
      error: 'The request failed with status 403.',
    })
  })

  test('a cancel reaches the server @full', async ({ page, agent }) => {
    await open(page, agent)
    server.hold = never()
    const stop = new AbortController()
    const answer = agent.call('read_report', {}, { signal: stop.signal }).catch((error) => error)
    await expect.poll(() => server.calls.length).toBe(1)
    stop.abort()
    await answer
    await expect.poll(() => server.calls[0].signal.aborted).toBe(true)
  })

  test('a page with no agent does not ask for the list @full', async ({ page }) => {
    await page.addInitScript(() => {
      delete Document.prototype.modelContext
      delete Navigator.prototype.modelContext
    })
    await load(page, {})
    await page.evaluate(() => shop.client.ping())
    expect(server.listings).toBe(0)
  })
}
