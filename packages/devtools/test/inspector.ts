import { expect, test as base } from '@playwright/test'
import { answerConfirmation } from '../../../tests/e2e/answerConfirmation.js'
import { servePage } from './servePage.js'

/** The inspector as a person uses it. */
function drive(page) {
  const root = page.locator('toolmount-devtools')
  const button = (name) => root.getByRole('button', { name, exact: true })
  const row = (name) => root.locator('button.row', { has: page.getByText(name, { exact: true }) })
  const value = (name) => root.getByRole('group', { name, exact: true })
  const ui = {
    ...{ root, button, row, value },
    list: (name) => root.getByRole('list', { name, exact: true }),
    field: (name) =>
      root.getByLabel(new RegExp(`^${name} `)).and(root.locator('input, select, textarea')),
    metric: (name) => root.locator('.metrics div', { hasText: name }).locator('dd'),
    json: async (name) => JSON.parse(await value(name).textContent()),
    tab: (name) => root.getByRole('tab', { name }).click(),
    open: () => button('Toolmount').click(),
    async openTool(name) {
      await ui.open()
      await row(name).click()
    },
    async saveJournal() {
      const [download] = await Promise.all([
        page.waitForEvent('download'),
        button('Save journal').click(),
      ])
      return JSON.parse(
        Buffer.concat(await (await download.createReadStream()).toArray()).toString(),
      )
    },
    /** From the tool list: prepare, edit on the page, commit, approve. */
    async playRefund() {
      await row('prepare_refund').click()
      await ui.field('amount').fill('12.5')
      await ui.field('reason').selectOption('late')
      await button('Call').click()
      await expect(page.getByLabel('Refund amount')).toHaveValue('12.5')
      await page.getByLabel('Refund amount').click()
      await page.getByLabel('Refund amount').fill('9')
      await button('Next: send_refund').click()
      await expect(ui.field('draftId')).toHaveValue(/^draft-/)
      await button('Call').click()
      await expect(page.locator('dialog[open]')).toContainText('€9')
      expect(await page.evaluate(() => fixture.sent)).toEqual([])
      await answerConfirmation(page, 'Confirm')
      expect(await ui.json('Result')).toEqual({ refunded: 9 })
      expect(await page.evaluate(() => fixture.sent)).toEqual([{ amount: 9, reason: 'late' }])
    },
  }
  return ui
}

/** Each test gets the page with the inspector mounted, and fails on any uncaught error. */
export const test = base.extend({
  path: ['/', { option: true }],
  origin: [
    async ({ browserName }, use) => {
      expect(browserName).toBe('chromium')
      const server = await servePage()
      await use(server.origin)
      server.close()
    },
    { scope: 'worker' },
  ],
  ui: async ({ page, origin, path }, use) => {
    const errors = []
    page.on('pageerror', (error) => errors.push(error.message))
    await page.goto(origin + path)
    await page.evaluate(() => void (window.unmount = fixture.mountDevtools()))
    await use(drive(page))
    expect(errors).toEqual([])
  },
})
