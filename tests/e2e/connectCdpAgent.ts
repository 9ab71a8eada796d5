import { expect, type Page } from '@playwright/test'
import { toolResult } from './toolResult.js'

/** An agent outside the page, on the DevTools protocol's `WebMCP` domain. */
export async function connectCdpAgent(page: Page) {
  const cdp = await page.context().newCDPSession(page)
  const tools = new Map()
  const responses = new Map()
  cdp.on('WebMCP.toolsAdded', (event) => event.tools.forEach((t) => tools.set(t.name, t)))
  cdp.on('WebMCP.toolsRemoved', (event) => event.tools.forEach((t) => tools.delete(t.name)))
  cdp.on('WebMCP.toolResponded', (event) => responses.set(event.invocationId, event))
  // The tools of a document that has been left are not reported as removed.
  cdp.on('Page.frameNavigated', ({ frame }) => frame.parentId || tools.clear())
  await cdp.send('Page.enable')
  await cdp.send('WebMCP.enable')

  const names = () => [...tools.keys()].sort()

  return {
    names,
    list: () => [...tools.values()],
    /** For after a page load or a person's click. After a call, the list is already current. */
    waitFor: (name: string) => expect.poll(names).toContain(name),
    async call(toolName: string, input: object = {}) {
      expect(names()).toContain(toolName)
      const { frameId, toolId } = tools.get(toolName)
      const { invocationId } = await cdp.send('WebMCP.invokeTool', {
        frameId,
        ...(toolId === undefined ? { toolName } : { toolId }),
        input,
      })
      await expect
        .poll(() => responses.has(invocationId), { timeout: 60_000, intervals: [10] })
        .toBe(true)
      return toolResult(responses.get(invocationId))
    },
  }
}
