import { test } from '@playwright/test'
import { connectCdpAgent } from './connectCdpAgent.js'
import { connectMcpClient } from './connectMcpClient.js'
import { inEitherForm } from './inEitherForm.js'
import { startDemo } from './startDemo.js'

interface Fixtures {
  demo: Awaited<ReturnType<typeof startDemo>>
  agent: Awaited<ReturnType<typeof connectCdpAgent>>
  mcp: Awaited<ReturnType<typeof connectMcpClient>>
}

/** Playwright's `test` for one demo. Each test has its own servers, and `page.goto('/')` works. */
export const demoTest = (site: 'desk' | 'bistro') =>
  test.extend<Fixtures>({
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here
    async demo({}, use) {
      const demo = await startDemo(site)
      await use(demo)
      await demo.close()
    },
    baseURL: ({ demo }, use) => use(demo.url),
    agent: async ({ page }, use) => use(inEitherForm(await connectCdpAgent(page))),
    async mcp({ demo }, use) {
      const mcp = await connectMcpClient(demo.url)
      await use(inEitherForm(mcp))
      await mcp.close()
    },
  })
