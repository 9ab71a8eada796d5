// Reading what happened: values, the timeline and its figures, in a panel of the size one wants.
import { expect } from '@playwright/test'
import { expectAccessible } from '../../../tests/e2e/expectAccessible.js'
import { test } from './inspector.js'

test('JSON has colours, folds by press and by keyboard, and is copied whole', async ({
  page,
  context,
  ui,
}) => {
  const order = { 'say "hi": {': 'a\\": [', lines: [{ n: -1.5 }, { n: 2 }], paid: true, tip: null }
  await context.grantPermissions(['clipboard-read', 'clipboard-write'])
  await page.evaluate((value) => fixture.add('order', { execute: () => value }), order)
  await ui.openTool('order')
  await ui.button('Call').click()
  const result = ui.value('Result')
  expect(await ui.json('Result')).toEqual(order)
  await expect(result.locator('.string')).toHaveText([JSON.stringify('a\\": [')])
  await expect(result.locator('.number')).toHaveText(['-1.5', '2'])
  const colours = await result
    .locator('.line > span')
    .evaluateAll((tokens) => tokens.map((token) => getComputedStyle(token).color))
  expect(new Set(colours).size).toBe(4)

  await ui.button('Fold lines').click()
  await expect(result).toContainText(/"lines": \[…\],\s+"paid": true/)
  await result.locator('..').getByRole('button', { name: 'Copy' }).click()
  await expect(ui.button('Copied')).toBeVisible()
  expect(JSON.parse(await page.evaluate(() => navigator.clipboard.readText()))).toEqual(order)

  for (const key of ['Shift+Tab', 'ArrowRight', 'ArrowRight', 'Enter'])
    await page.keyboard.press(key)
  await expect(ui.button('Fold lines')).toHaveAttribute('aria-expanded', 'true')
  expect(await ui.json('Result')).toEqual(order)
})

test('the calls can be filtered by words and by failure, and the journal keeps them all', async ({
  page,
  ui,
}) => {
  await page.evaluate(async () => {
    fixture.add('echo', { authorize: ({ city }) => city !== 'Oslo' })
    fixture.add('ping')
    for (const city of ['Lima', 'Oslo']) await fixture.call('echo', { city })
    await fixture.call('ping')
  })
  await ui.open()
  await ui.tab('Calls')
  const rows = ui.list('Timeline').getByRole('button')
  await ui.root.getByLabel('Filter calls').fill('ECHO lima')
  await expect(rows).toHaveText([/^echook/])
  await expect(ui.root).toContainText('Showing 1 of 3.')
  await ui.button('Failed').click()
  await expect(ui.root).toContainText('No call matches.')
  await ui.root.getByLabel('Filter calls').clear()
  await expect(rows).toHaveText([/^echoforbidden/])
  expect((await ui.saveJournal()).events).toHaveLength(3)
})

for (const [size, viewport, grow] of [
  ['width', { width: 1440, height: 900 }, 'ArrowLeft'],
  ['height', { width: 390, height: 720 }, 'ArrowUp'],
]) {
  test(`its ${size} follows a drag and the arrow keys, and the page makes room`, async ({
    page,
    ui,
  }) => {
    await page.setViewportSize(viewport)
    await ui.open()
    const edge = ui.root.getByRole('separator')
    const measure = async () => (await ui.root.locator('.panel').boundingBox())[size]
    async function dragTo(px) {
      await edge.hover()
      await page.mouse.down()
      await page.mouse.move(viewport.width - (size === 'width' ? px : 9), viewport.height - px)
      await page.mouse.up()
    }
    await dragTo(500)
    expect(await measure()).toBe(500)
    await edge.press(grow)
    await expect(edge).toHaveAttribute('aria-valuenow', '524')
    await ui.button('Close inspector').click()
    await ui.open()
    expect(await measure()).toBe(524)
    const room = await page.evaluate(() => ({
      width: getComputedStyle(document.documentElement).marginRight,
      height: getComputedStyle(document.documentElement, '::after').height,
    }))
    expect(room[size]).toBe('524px')
    await dragTo(5)
    expect(await measure()).toBe(Number(await edge.getAttribute('aria-valuemin')))
  })
}

for (const dialog of ['the built-in dialog', 'the app’s own dialog']) {
  test(`a call can be cancelled under ${dialog}`, async ({ page, ui }) => {
    await page.evaluate((isOwn) => {
      const confirm = (_, { signal }) =>
        new Promise(() => {
          const own = document.body.appendChild(document.createElement('dialog'))
          own.ariaLabel = own.textContent = 'Pay?'
          own.showModal()
          signal.addEventListener('abort', () => own.remove())
        })
      const pay = { effect: 'commit', confirm: () => 'Pay?', execute: () => fixture.sent.push(1) }
      fixture.add('pay', pay, isOwn ? fixture.createRegistry({ confirm }) : undefined)
    }, dialog.includes('own'))
    await ui.openTool('pay')
    const cancel = page.getByRole('button', { name: 'Cancel the call to pay' })
    for (const press of [() => cancel.click(), () => cancel.press('Enter')]) {
      await ui.button('Call').click()
      await expect(cancel).toBeVisible()
      await expectAccessible(page)
      await press()
      expect(await ui.json('Result')).toMatchObject({ code: 'cancelled' })
      await expect(page.locator('dialog[open]')).toHaveCount(0)
      await expect(cancel).toHaveCount(0)
    }
    expect(await page.evaluate(() => fixture.sent)).toEqual([])
  })
}
