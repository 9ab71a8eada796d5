import { expect } from '@playwright/test'
import { launchOptions } from '../../../scripts/browser.js'
import { test } from './inspector.js'

test.use({ launchOptions: launchOptions({ webmcp: false }) })

for (const framework of ['React', 'Vue']) {
  test(`a visitor with no agent plays the whole flow in ${framework}`, async ({ page, ui }) => {
    expect(await page.evaluate(() => 'modelContext' in document)).toBe(false)
    await page.evaluate((name) => fixture.showShop(name), framework)
    await ui.open()
    await ui.playRefund()
    await ui.tab('Calls')
    await expect(ui.metric('Corrected')).toHaveText('1')
    await ui.tab('Checks')
    await expect(ui.root).toContainText(/does not offer WebMCP.*--enable-features=WebMCP/s)
  })
}

test('while closed it is no host, converts no schema and draws nothing', async ({ page, ui }) => {
  const whileClosed = () =>
    page.evaluate(async () => {
      let conversions = 0
      let mutations = 0
      const { shadowRoot } = document.querySelector('toolmount-devtools')
      new MutationObserver(() => mutations++).observe(shadowRoot, {
        subtree: true,
        childList: true,
      })
      fixture.add(`tool_${fixture.declarations.size}`, { inputSchema: () => (conversions++, {}) })
      for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame)
      return { conversions, mutations, hosts: fixture.hosts.size }
    })
  expect(await whileClosed()).toEqual({ conversions: 0, mutations: 0, hosts: 0 })
  await ui.open()
  await expect(ui.row('tool_0')).toBeVisible()
  await ui.button('Close inspector').click()
  await expect(ui.button('Toolmount')).toBeVisible()
  expect(await whileClosed()).toEqual({ conversions: 0, mutations: 0, hosts: 0 })
})

test('remembers the tools of pages that were visited while it was closed', async ({ page, ui }) => {
  await page.evaluate(async () => {
    history.pushState(null, '', '/orders/7')
    fixture.add('get_order', { description: 'Read the order on screen.' })
    await fixture.frames()
    // As with a router, the old page stays for a while under the new URL.
    history.pushState(null, '', '/help')
    await fixture.frames()
    fixture.remove('get_order')
    fixture.add('ask_question')
  })
  await ui.open()
  const earlier = ui.list('Seen earlier').getByRole('button')
  await expect(earlier).toHaveText(['get_orderSeen at /orders/7'])
  await ui.root.getByLabel('Filter tools').fill('on screen')
  await expect(ui.root.locator('.row code')).toHaveText(['get_order'])
  await earlier.click()
  await expect(ui.root).toContainText(/Read the order on screen.*Not listed.*seen at \/orders\/7/s)
  await ui.button('All tools').click()
  await expect(earlier).toBeFocused()

  await page.evaluate(() => fixture.add('get_order', { description: 'Read the order on screen.' }))
  await expect(ui.list('Read')).toContainText('get_order')
  await expect(earlier).toHaveCount(0)
})
