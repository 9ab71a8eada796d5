import { expect } from '@playwright/test'
import { answerConfirmation } from '../../../tests/e2e/answerConfirmation.js'
import { test } from './inspector.js'

test.beforeEach(async ({ page, ui }) => {
  await page.evaluate(() => fixture.showShop())
  await ui.open()
  await ui.playRefund()
})

async function showTool(ui, name) {
  await ui.button('All tools').click()
  await ui.row(name).click()
}

async function prepareAgain(ui) {
  await showTool(ui, 'prepare_refund')
  await ui.field('amount').fill('3')
  await ui.button('Call').click()
  await expect(ui.value('Result')).toContainText('"amount": 3')
  return (await ui.json('Result')).draftId
}

async function expectToSend(page, ui, amount) {
  await expect(ui.value('Result')).toHaveCount(0)
  await ui.button('Call').click()
  await answerConfirmation(page, 'Confirm')
  expect(await ui.json('Result')).toEqual({ refunded: amount })
  expect(await page.evaluate(() => fixture.sent.map((each) => each.amount))).toEqual([9, amount])
}

test('"Next" fills in the draftId, whatever was typed and answered before', async ({
  page,
  ui,
}) => {
  await ui.field('draftId').fill('typed for the first draft')
  const draftId = await prepareAgain(ui)
  await ui.button('Next: send_refund').click()
  await expect(ui.field('draftId')).toHaveValue(draftId)

  await ui.field('draftId').fill('typed for this draft')
  await ui.button('Call').click()
  await expect(ui.value('Result')).toContainText('stale')
  await expect(ui.field('draftId')).toHaveValue('typed for this draft')
  await showTool(ui, 'prepare_refund')
  await ui.button('Next: send_refund').click()
  await expect(ui.field('draftId')).toHaveValue(draftId)
  await expectToSend(page, ui, 3)
})

test('an agent’s new draft replaces an id that was typed as JSON', async ({ page, ui }) => {
  await ui.button('JSON').click()
  const json = ui.root.getByLabel('Arguments as JSON')
  await json.fill('{"draftId": "typed"}')
  const { draftId } = await page.evaluate(() =>
    fixture.call('prepare_refund', { amount: 4, reason: 'other' }),
  )
  await expect(json).toHaveValue(new RegExp(draftId))
  await expectToSend(page, ui, 4)
})

test('a draft that the person starts on the page shows no result of the previous one', async ({
  page,
  ui,
}) => {
  const sentId = await ui.field('draftId').inputValue()
  await page.getByLabel('Refund amount').fill('5')
  await expect(ui.value('Result')).toHaveCount(0)
  await expect(ui.field('draftId')).not.toHaveValue(sentId)
  // The new draft has no reason yet, so its id is right if this is the only complaint.
  await ui.button('Call').click()
  await expect(ui.value('Result')).toContainText(/invalid_input.*"path": "reason"/s)

  await showTool(ui, 'prepare_refund')
  await expect(ui.field('amount')).toHaveValue('12.5')
  await expect(ui.value('Result')).toHaveCount(0)
})
