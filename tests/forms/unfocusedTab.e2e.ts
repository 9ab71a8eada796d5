import { expect, test } from '@playwright/test'
import { connectCdpAgent } from '../e2e/connectCdpAgent.js'
import { serveBundle } from '../e2e/serveBundle.js'

for (const field of ['Title', 'Note']) {
  test(`a fill blurs its field in a tab that lacks focus, with the caret left in ${field}`, async ({
    page,
  }) => {
    const site = await serveBundle(new URL('blurPage.tsx', import.meta.url))
    try {
      const agent = await connectCdpAgent(page)
      await page.goto(site.origin)
      await agent.waitFor('rename')
      await page.getByLabel(field).click()

      // Playwright makes every page believe that it has the focus.
      const cdp = await page.context().newCDPSession(page)
      await cdp.send('Emulation.setFocusEmulationEnabled', { enabled: true })
      await cdp.send('Emulation.setFocusEmulationEnabled', { enabled: false })
      await (await page.context().newPage()).bringToFront()
      await expect.poll(() => page.evaluate(() => document.hasFocus())).toBe(false)

      expect(await agent.call('rename', { title: 'Soup' })).toEqual({ saved: 'Soup' })
      expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe(field)
    } finally {
      site.close()
    }
  })
}
