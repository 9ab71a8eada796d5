import { expect } from '@playwright/test'
import { test } from './inspector.js'

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox()
  return { x: x + width / 2, y: y + height / 2 }
}

test('a key that follows "Remove" before the next frame goes where the person sent it', async ({
  page,
  ui,
}) => {
  await page.evaluate(() => {
    const { z } = fixture
    fixture.add('order', { inputSchema: z.object({ zip: z.string(), items: z.array(z.string()) }) })
  })
  await ui.openTool('order')
  await ui.field('zip').fill('10115')
  for (const [index, dish] of ['soup', 'fish'].entries()) {
    await ui.button('Add to items').click()
    await ui.field(`items.${index}`).fill(dish)
  }
  // Both in one task, as on a machine so busy that no frame comes between them.
  await ui.button('Remove items.0').evaluate(async (remove) => {
    remove.click()
    remove.ownerDocument
      .querySelector('toolmount-devtools')
      .shadowRoot.querySelector('input')
      .focus()
    await fixture.frames()
  })
  await expect(ui.field('zip')).toBeFocused()
  await page.keyboard.press('Enter')
  expect(await ui.json('Result')).toEqual({ zip: '10115', items: ['fish'] })
})

test('a click is kept though a call arrives between the press and the release', async ({
  page,
  ui,
}) => {
  await page.evaluate(() => {
    fixture.add('first')
    fixture.add('second')
    return fixture.call('first', { n: 1 })
  })
  await ui.open()
  await ui.tab('Calls')
  await ui.row('first').hover()
  await page.mouse.down()
  await page.evaluate(() => fixture.call('second').then(fixture.frames))
  await page.mouse.up()
  await expect(ui.row('first')).toHaveAttribute('aria-expanded', 'true')
  await expect(ui.metric('Calls')).toHaveText('2')
})

test('the panel catches up after a press that ends outside it', async ({ page, ui }) => {
  await ui.open()
  await ui.root.getByRole('tab', { name: 'Calls' }).hover()
  await page.mouse.down()
  await page.evaluate(() => fixture.add('late'))
  await page.mouse.move(10, 10)
  await page.mouse.up()
  await expect(ui.row('late')).toBeVisible()
})

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 680 }, hasTouch: true, isMobile: true })

  test('a tap opens the tool under the finger, though another is listed meanwhile', async ({
    page,
    ui,
  }) => {
    await page.evaluate(() => fixture.add('wanted'))
    await ui.open()
    const touchPoints = [await centreOf(ui.row('wanted'))]
    const session = await page.context().newCDPSession(page)
    // Listed by the press itself, since a finger that rests too long makes no tap.
    await page.evaluate(() => addEventListener('touchstart', () => fixture.add('other')))
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints })
    await page.evaluate(() => fixture.frames())
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] })
    await expect(ui.root.locator('#title')).toHaveText('wanted')
  })

  const overlaps = (a, b) =>
    a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height

  test('its button keeps off the page’s controls, and returns to the corner', async ({
    page,
    ui,
  }) => {
    const launcher = ui.button('Toolmount')
    const corner = await launcher.boundingBox()
    async function expectClearOf(control) {
      const box = await control.boundingBox()
      expect(overlaps(corner, box)).toBe(true)
      await expect.poll(async () => overlaps(await launcher.boundingBox(), box)).toBe(false)
      await expect(launcher).toBeInViewport({ ratio: 1 })
    }

    await page.evaluate(() => scrollTo(0, 1e6))
    await expectClearOf(page.locator('#last'))
    await page.evaluate(() => scrollTo(0, 0))
    await expect.poll(() => launcher.boundingBox()).toEqual(corner)

    // A web component's bar, which no scrolling would bring clear.
    await page.evaluate(() => {
      const bar = document.body.appendChild(document.createElement('div'))
      bar.style = 'position: fixed; right: 8px; bottom: 8px'
      bar.attachShadow({ mode: 'open' }).innerHTML = '<button style="height: 44px">Discard</button>'
      bar.onclick = () => fixture.sent.push('discarded')
    })
    await expectClearOf(page.getByRole('button', { name: 'Discard' }))
    await page.touchscreen.tap(corner.x + corner.width / 2, corner.y + corner.height / 2)
    await expect.poll(() => page.evaluate(() => fixture.sent)).toEqual(['discarded'])
    await launcher.tap()
    await expect(ui.root.getByRole('tabpanel')).toBeVisible()
  })
})
