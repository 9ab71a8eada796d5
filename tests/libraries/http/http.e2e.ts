import { expect, test } from '@playwright/test'
import { answerConfirmation } from '../../e2e/answerConfirmation.js'
import { connectCdpAgent } from '../../e2e/connectCdpAgent.js'
import { servePayments } from '../../e2e/servePayments.js'

const FAULTS = [
  { fault: '422', code: 'failed', paid: [] },
  { fault: '500', code: 'outcome_unknown', paid: [5] },
  { fault: 'cut', code: 'outcome_unknown', paid: [5] },
  { fault: 'sign-in', code: 'outcome_unknown', paid: [] },
]

let bank
test.beforeAll(async () => (bank = await servePayments(new URL('page.ts', import.meta.url))))
test.afterAll(() => bank.close())

for (const client of ['fetch', 'axios', 'axios, data', 'ofetch']) {
  for (const { fault, code, paid } of FAULTS) {
    test(`${client}: ${fault} is ${code}, and a retry after a reload pays once`, async ({
      page,
    }) => {
      Object.assign(bank, { fault, payments: [] })
      const agent = await connectCdpAgent(page)
      await page.goto(`${bank.origin}/?client=${client}`)
      await agent.waitFor('pay')
      const first = agent.call('pay', { amount: 5 })
      await answerConfirmation(page, 'Confirm')
      expect(await first).toMatchObject({ ok: false, code })
      expect(JSON.stringify(await first)).not.toMatch(/4242|<html/)
      if (fault === '422') expect((await first).error).toContain('422')
      expect(bank.payments).toEqual(paid)

      bank.fault = undefined
      await page.reload()
      await agent.waitFor('pay')
      const retry = agent.call('pay', { amount: 5 })
      const dialog = page.locator('dialog[open]')
      await expect(dialog).toBeVisible()
      await expect(dialog.getByText('may have taken effect')).toHaveCount(code === 'failed' ? 0 : 1)
      await answerConfirmation(page, 'Confirm')
      expect(await retry).toEqual({ payment: 1 })
      expect(bank.payments).toEqual([5])
    })
  }
}
