import { expect } from '@playwright/test'
import { expectAccessible } from '../../../tests/e2e/expectAccessible.js'
import { assistantTest as test, openAgentNotes, refunds, signOut } from './deskTest.js'

const pages = {
  '/': '24 matching tickets',
  '/tickets/1': 'Left to refund',
  '/tickets/7': 'This ticket has no order.',
  '/tickets/404': 'There is no ticket 404',
  '/help': 'You have sent none.',
  '/nowhere': 'Nothing lives at this address.',
}

for (const [width, height] of [
  [390, 720],
  [1024, 768],
  [1440, 900],
]) {
  for (const colorScheme of ['light', 'dark']) {
    test(`every page passes axe and fits ${width}x${height}, ${colorScheme}`, async ({ page }) => {
      test.slow()
      async function check(text: string) {
        await expect(page.getByText(text).first()).toBeVisible()
        await expectAccessible(page)
        const overflows = (element) => element.scrollWidth > element.clientWidth
        for (const box of ['html', '.page']) {
          expect(await page.locator(box).evaluate(overflows)).toBe(false)
        }
      }
      await page.setViewportSize({ width, height })
      await page.emulateMedia({ colorScheme })
      for (const [path, text] of Object.entries(pages)) {
        await page.goto(path)
        await check(text)
        // Each page is seen with the assistant both open and closed.
        await page.getByRole('button', { name: 'Assistant', exact: true }).click()
        await openAgentNotes(page)
        await check(text)
      }
      await signOut(page)
      await check('Choose a demo user.')
    })
  }
}

test('a day’s work needs only the keyboard', async ({ page, model, demo }) => {
  const { keyboard } = page
  const control = (role, name) => page.getByRole(role, { name }).last()
  async function tabTo(target, key = 'Tab') {
    await expect(target).toBeVisible()
    for (let presses = 0; !(await target.evaluate((it) => it.matches(':focus'))); presses++) {
      expect(presses).toBeLessThan(80)
      await keyboard.press(key)
    }
    await expect(target).toBeInViewport()
  }
  async function press(role, name, key = 'Enter') {
    await tabTo(control(role, name))
    await keyboard.press(key)
  }
  async function type(name, text) {
    await tabTo(control('textbox', name))
    await keyboard.type(text)
  }

  await page.goto('/')
  await press('checkbox', /^Select ticket 3$/, 'Space')
  await press('combobox', 'Assignee', 'ArrowDown')
  await press('button', 'Apply to 1')
  await expect(page.getByText('Changed 1 ticket.')).toBeVisible()

  await tabTo(control('link', 'Rain jacket'), 'Shift+Tab')
  await keyboard.press('Enter')
  await type('Your message', 'Paid.')
  await press('button', 'Send reply')
  await press('combobox', 'Status', 'End')
  await press('button', 'Save changes')
  await type('Amount in euros', '35')
  await type('Reason', 'Zip')
  await press('button', 'Send refund')
  await expect(page.getByText('Refunded €35.00')).toBeVisible()

  model.play({ text: 'You are welcome.' })
  await type('Message to the assistant', 'Thanks')
  await keyboard.press('Enter')
  await expect(page.getByText('You are welcome.')).toBeVisible()

  await tabTo(control('link', 'Help'), 'Shift+Tab')
  await keyboard.press('Enter')
  await type('Subject', 'Slow')
  await type('Details', 'Very')
  await press('button', 'Send request')
  await expect(page.getByText('Sent as request #1')).toBeVisible()

  expect(await refunds(demo)).toMatchObject([{ amount_cents: 35_00 }])
  expect(
    await demo.db.all('SELECT status, assignee_id FROM desk_tickets WHERE id IN (1, 3)'),
  ).toEqual([
    { status: 'solved', assignee_id: 'sam' },
    { status: 'open', assignee_id: 'maya' },
  ])
  expect(await demo.db.all("SELECT body FROM desk_messages WHERE user_id = 'maya'")).toEqual([
    { body: 'Paid.' },
  ])
})
