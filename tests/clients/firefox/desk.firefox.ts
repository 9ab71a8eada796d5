import { expect } from '@playwright/test'
import { prepareRefund, refunds } from '../../../apps/support-desk/test/deskTest.js'
import { eachWayIn, test } from './firefoxTest.js'
import { dialogButton, isDialogOpen, readDialog, retype } from './person.js'

async function draftRefund(agent) {
  await agent.waitFor('open_ticket')
  await agent.call('open_ticket', { id: 1 })
  expect(await agent.names()).toContain('prepare_refund')
  return prepareRefund(agent, 129)
}

eachWayIn(() => {
  test('it drafts a refund, the person edits and approves, and one row is saved', async ({
    tab,
    agent,
    demo,
  }) => {
    const draft = await draftRefund(agent)
    await retype(tab, 'Amount in euros', '35.50')
    const sending = agent.call('send_refund', draft)
    expect(await readDialog(tab)).toContain('Refund €35.50 to Hannah Weber?')
    expect(await refunds(demo)).toEqual([])
    await (await dialogButton(tab, 'confirm')).click({ count: 2 })

    expect(await sending).toMatchObject({ refundId: 1, refundedEuros: 35.5 })
    expect(await refunds(demo)).toEqual([
      { order_id: 1001, amount_cents: 35_50, reason: 'Goodwill' },
    ])
    expect(await agent.call('send_refund', draft)).toEqual({ ok: true, status: 'already_saved' })
  })

  test("Escape, Enter and Stop close the dialog, and a script's click does nothing", async ({
    tab,
    agent,
    demo,
  }) => {
    const draft = await draftRefund(agent)
    // Cancel has the focus, so Enter declines too.
    for (const key of ['Escape', 'Enter']) {
      const sending = agent.call('send_refund', draft)
      await readDialog(tab)
      await (await dialogButton(tab, 'confirm')).evaluate((button) => button.click())
      await tab.keyboard.press(key)
      expect(await sending).toMatchObject({ ok: false, code: 'declined' })
    }

    const stopped = agent.call('send_refund', draft)
    await readDialog(tab)
    await agent.stop()
    await stopped
    await expect.poll(() => isDialogOpen(tab)).toBe(false)
    expect(await refunds(demo)).toEqual([])
  })
})
