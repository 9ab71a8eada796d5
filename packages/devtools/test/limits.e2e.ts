import { expect } from '@playwright/test'
import { expectAccessible } from '../../../tests/e2e/expectAccessible.js'
import { test } from './inspector.js'

/** Adds tools, each in a change of its own. */
const addTools = (page, from, to) =>
  page.evaluate(
    async ([from, to]) => {
      for (let index = from; index < to; index++) {
        fixture.add(`get_${index}`)
        // The first waits for the host's code too.
        do await fixture.frames()
        while (!(await document.modelContext.getTools()).length)
      }
    },
    [from, to],
  )

test('with no limit it counts from before it was opened, and says what a host may do', async ({
  page,
  ui,
}) => {
  await addTools(page, 0, 11)
  await ui.open()
  await expect(ui.root.locator('.note')).toHaveCount(0)
  await ui.tab('Checks')
  await expect(ui.metric('Changes')).toHaveText('10 of 10')
  await expect(ui.metric('Tools')).toHaveText('11 of 50')
  await expect(ui.metric('Bytes')).toHaveText(/^1,\d{3} of 65,536$/)

  await addTools(page, 11, 12)
  await expect(ui.root.getByText('The list is past 10 changes.')).toBeVisible()
  await expectAccessible(page)
})

test('it says when the fixed tools have taken over, and still calls the tools', async ({
  page,
  ui,
}) => {
  await page.evaluate(() => fixture.limitToolList({ changes: 3 }))
  await ui.open()
  await ui.tab('Checks')
  await addTools(page, 0, 3)
  await expect(ui.metric('Changes')).toHaveText('2 of 3')
  const notice = ui.root.getByText('The fixed tools have taken over')
  await expect(notice).toBeHidden()

  await addTools(page, 3, 6)
  await expect(notice).toBeVisible()
  await expect(ui.metric('Changes')).toHaveText('3 of 3')
  await expect(ui.metric('Tools')).toHaveText('4 of 50')
  await ui.tab('Tools')
  await expect(notice).toBeVisible()
  await ui.row('get_5').click()
  await ui.button('Call').click()
  expect(await ui.json('Result')).toEqual({})
})
