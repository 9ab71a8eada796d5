import { expect, test } from '@playwright/test'
import { connectCdpAgent } from '../../e2e/connectCdpAgent.js'
import { serveBundle } from '../../e2e/serveBundle.js'

test("a call is one span, and the handler's fetch carries its traceparent", async ({ page }) => {
  const received = []
  const server = await serveBundle(new URL('page.ts', import.meta.url), {
    onRequest: ({ url, headers }, response) =>
      url === '/refund' && received.push(headers.traceparent) && response.end(),
  })
  const agent = await connectCdpAgent(page)
  await page.goto(server.origin)
  await agent.waitFor('refund')
  await agent.call('refund', { amount: 5 })
  await agent.call('refund', { amount: 500 })

  const readSpans = () => page.evaluate(() => window.spans())
  await expect.poll(readSpans).toHaveLength(4)
  const spans = await readSpans()
  const calls = spans.filter(({ name }) => name === 'execute_tool refund')
  expect(calls.map(({ error }) => error)).toEqual([undefined, 'over_refund'])
  const expected = calls.map(({ traceId, spanId }) => {
    const request = spans.find(({ parent }) => parent === spanId)
    return `00-${traceId}-${request.spanId}-01`
  })
  expect(received).toEqual(expected)
  server.close()
})
