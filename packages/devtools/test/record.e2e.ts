import { expect } from '@playwright/test'
import { test } from './inspector.js'

const MAX_ELEMENTS = 700

const elementsIn = (ui) => ui.root.evaluate((host) => host.shadowRoot.querySelectorAll('*').length)

test('saves a journal of the whole flow, which the reader accepts', async ({ page, ui }) => {
  await page.evaluate(() => fixture.showShop())
  await ui.open()
  await ui.playRefund()
  await ui.tab('Calls')
  const journal = await ui.saveJournal()
  expect(await page.evaluate((saved) => fixture.openJournal(saved), journal)).toEqual(journal)
  expect(journal).not.toHaveProperty('dropped')
  expect(journal.events).toMatchObject([
    { type: 'draft', action: 'prepared' },
    {
      tool: 'prepare_refund',
      input: { amount: 12.5, reason: 'late' },
      result: { status: 'draft_ready' },
    },
    { type: 'draft', action: 'edited' },
    { type: 'confirmation', action: 'requested' },
    { type: 'confirmation', action: 'approved' },
    { type: 'draft', action: 'committed' },
    { tool: 'send_refund', outcome: 'ok', result: { refunded: 9 } },
  ])
})

test('with 1,000 tools the DOM is bounded, and paging and the filter reach them all', async ({
  page,
  ui,
}) => {
  await page.evaluate(() => {
    for (let n = 1000; n < 2000; n++) {
      const effect = ['read', 'draft', 'commit', 'read'][n % 4]
      fixture.add(`tool_${n}`, { effect, confirm: () => 'Sure?', enabled: n % 4 < 3 })
    }
  })
  await ui.open()
  await expect(ui.root.getByRole('heading', { name: /\(250\)/ })).toHaveCount(4)
  expect(await elementsIn(ui)).toBeLessThan(MAX_ELEMENTS)
  await ui.button('Next page of Commit').click()
  await expect(ui.list('Commit').locator('code').first()).toHaveText('tool_1102')
  await ui.root.getByLabel('Filter tools').fill('1996')
  await expect(ui.root.locator('.row code')).toHaveText(['tool_1996'])
  await ui.tab('Checks')
  await expect(ui.list('Lint findings')).toBeVisible()
  expect(await elementsIn(ui)).toBeLessThan(MAX_ELEMENTS)
})

test('after 100,000 calls all are counted, and the journal says how many it lacks', async ({
  page,
  ui,
}) => {
  await page.evaluate(() => fixture.add('echo', { authorize: ({ n }) => n % 100 > 0 }))
  await ui.open()
  await ui.tab('Calls')
  await page.evaluate(async () => {
    for (let n = 0; n < 100_000; n++) await fixture.call('echo', { n })
  })
  await expect(ui.metric('Calls')).toHaveText('100,000')
  await expect(ui.metric('Refused')).toHaveText('1,000')
  await expect(ui.root).toContainText('no longer kept: 99,000')
  expect(await elementsIn(ui)).toBeLessThan(MAX_ELEMENTS)
  const { dropped, events } = await ui.saveJournal()
  expect([dropped, events.length, events[0].input]).toEqual([99_000, 1_000, { n: 99_000 }])
})

test('a 1 MB value is clipped, and the timeline and the journal say so', async ({ page, ui }) => {
  await page.evaluate(() => {
    fixture.add('measure', { execute: ({ text }) => text.length })
    return fixture.call('measure', { text: 'x'.repeat(1e6) })
  })
  await ui.open()
  await ui.tab('Calls')
  await ui.row('measure').click()
  await expect(ui.value('Arguments')).toContainText('clipped from 1,000,011 characters')
  expect((await ui.value('Arguments').textContent()).length).toBeLessThan(2_100)
  const [call] = (await ui.saveJournal()).events
  expect(call).toMatchObject({ omitted: ['input'], result: 1e6 })
  expect(call).not.toHaveProperty('input')
})
