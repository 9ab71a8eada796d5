import { expect } from '@playwright/test'
import { expectAccessible } from '../../../tests/e2e/expectAccessible.js'
import { test } from './inspector.js'

const screens = {
  desktop: { viewport: { width: 1280, height: 720 }, colorScheme: 'light' },
  phone: { viewport: { width: 360, height: 680 }, colorScheme: 'dark', hasTouch: true },
}

for (const [name, screen] of Object.entries(screens)) {
  test.describe(`on a ${name}`, () => {
    test.use(screen)

    test('hides no part of the page, so the whole flow can be played', async ({ page, ui }) => {
      await page.evaluate(() => fixture.showShop())
      await ui.open()
      await ui.playRefund()
      // For a moment after a confirmation, the page is covered against a second press.
      const isUncovered = () =>
        page.locator('#last').evaluate((last) => {
          scrollTo(0, 1e6)
          const { right, bottom } = last.getBoundingClientRect()
          return document.elementFromPoint(right - 2, bottom - 2) === last
        })
      await expect.poll(isUncovered).toBe(true)
    })

    test(`passes axe and fits in every view, in ${screen.colorScheme} colours`, async ({
      page,
      ui,
    }) => {
      async function check(shown) {
        await expect(shown).toBeVisible()
        await expectAccessible(page)
        const overflows = (node) => node.scrollWidth > node.clientWidth
        expect(await ui.root.locator('#view, #launcher').evaluate(overflows)).toBe(false)
      }
      await page.evaluate(() => {
        const { z } = fixture
        const inputSchema = z.object({
          items: z.array(z.object({ gift: z.boolean() })),
          any: z.any(),
        })
        fixture.showShop()
        fixture.add('order', { effect: 'commit', confirm: () => 'Order?', inputSchema })
        fixture.add('bad name')
        fixture.add('slow', { execute: () => new Promise(() => {}) })
        for (let n = 0; n < 30; n++) fixture.add(`z${n}_${'x'.repeat(100)}`)
        void fixture.call('slow')
        return fixture.call('search_orders', { query: 'lamp', limit: '3' })
      })
      await check(ui.button('Toolmount'))
      await ui.open()
      await check(ui.row('order'))
      await ui.row('order').click()
      await ui.button('Add to items').click()
      await ui.button('Call').click()
      await expect(ui.value('Result').or(page.locator('dialog[open]'))).toBeVisible()
      await check(ui.value('Result'))
      await ui.button('JSON').click()
      await check(ui.root.getByLabel('Arguments as JSON'))
      await ui.tab('Calls')
      await ui.row('search_orders').click()
      await check(ui.value('Arguments'))
      await ui.tab('Checks')
      await check(ui.list('Lint findings'))
    })
  })
}

test.describe('on the narrowest phone', () => {
  test.use({ viewport: { width: 320, height: 568 }, hasTouch: true })

  test('shows the whole placeholder of each filter', async ({ page, ui }) => {
    await page.evaluate(() => fixture.showShop())
    await page.evaluate(() => fixture.call('search_orders', { query: 'lamp' }))
    await ui.open()
    for (const name of ['Tools', 'Calls']) {
      await ui.tab(name)
      const filter = ui.root.getByLabel(`Filter ${name}`)
      // Only a value can be measured, so the placeholder stands in as one.
      const cutOff = await filter.evaluate((input) => {
        input.value = input.placeholder
        return input.scrollWidth - input.clientWidth
      })
      expect(cutOff, name).toBe(0)
    }
  })
})

test('leaves the page at least 900 px, or else its whole width', async ({ page, ui }) => {
  await ui.open()
  const widths = []
  for (const width of [1024, 1279, 1280]) {
    await page.setViewportSize({ width, height: 768 })
    widths.push(await page.evaluate(() => document.documentElement.offsetWidth))
  }
  expect(widths).toEqual([1024, 1279, 900])
})

test('is usable by keyboard alone, and keeps its keys from the page', async ({ page, ui }) => {
  async function press(keys, focused) {
    for (const key of keys.split(' ')) await page.keyboard.press(key)
    await expect(focused).toBeFocused()
  }
  const tab = (name) => ui.root.getByRole('tab', { name })
  await page.evaluate(() => fixture.showShop())
  await page.locator('#last').focus()
  await press('Tab', ui.button('Toolmount'))
  await page.evaluate(() => addEventListener('keydown', (event) => fixture.sent.push(event.key)))
  await press('Enter', tab('Tools'))
  await press('ArrowLeft', tab('Checks'))
  await press('ArrowRight', tab('Tools'))
  await press('Tab Tab Tab Tab Tab', ui.row('search_orders'))
  await press('Enter', ui.root.getByRole('heading', { name: 'search_orders' }))
  await press('Tab Tab Tab a Enter', ui.field('query'))
  expect(await ui.json('Result')).toMatchObject({ query: 'a' })
  await press('Shift+Tab Shift+Tab Shift+Tab Enter', ui.row('search_orders'))
  await press('Escape', ui.button('Toolmount'))
  expect(await page.evaluate(() => fixture.sent)).toEqual([])
})

test('keeps the focus when rows come and go, and never takes it from the page', async ({
  page,
  ui,
}) => {
  await page.evaluate(() => fixture.add('watched', { route: '/' }))
  await ui.open()
  await ui.row('watched').focus()
  await page.evaluate(() => Array.from({ length: 40 }, (_, n) => fixture.add(`earlier_${n}`)))
  await expect(ui.root).toContainText('Read (41)')
  await expect(ui.row('watched')).toBeFocused()
  await page.evaluate(() => history.pushState(null, '', '/elsewhere'))
  await expect(ui.list('Not listed').getByRole('button')).toBeFocused()
  await page.evaluate(() => fixture.remove('watched'))
  await expect(ui.root.getByRole('tabpanel')).toBeFocused()

  await ui.tab('Calls')
  await page.evaluate(() => fixture.call('earlier_0'))
  await ui.row('earlier_0').focus()
  await page.evaluate(async () => {
    for (let n = 0; n < 40; n++) await fixture.call('earlier_1')
  })
  await expect(ui.metric('Calls')).toHaveText('41')
  await expect(ui.row('earlier_0')).toBeFocused()

  await page.locator('#last').focus()
  await page.evaluate(() => fixture.call('earlier_1'))
  await expect(ui.metric('Calls')).toHaveText('42')
  await expect(page.locator('#last')).toBeFocused()
})

test('takes no style from the page', async ({ ui }) => {
  const launcher = ui.button('Toolmount')
  await expect(launcher).toHaveCSS('font-size', '13px')
  await expect(launcher).toHaveCSS('border-radius', '19px')
  await ui.open()
  const text = ui.root.locator('.empty')
  await expect(text).toHaveCSS('text-transform', 'none')
  await expect(text).toHaveCSS('letter-spacing', 'normal')
})

test('shows every value as text, with hidden characters spelled out', async ({ page, ui }) => {
  const markup = '<img src=x><b>\u202e'
  const shown = '<img src=x><b>[U+202E]'
  await page.evaluate((text) => {
    const properties = { [text]: { description: text.repeat(20), enum: [text] } }
    fixture.add('echo', { description: text, inputSchema: { type: 'object', properties } })
    fixture.add(text)
    fixture.add('fail', { execute: () => Promise.reject(new fixture.ToolError(text, text)) })
    return fixture.call('fail', { text })
  }, markup)
  async function check(place) {
    await expect(place).toContainText(shown)
    await expect(ui.root.locator('img, b')).toHaveCount(0)
    expect(await ui.root.getByRole('tabpanel').textContent()).not.toContain('\u202e')
  }
  await ui.open()
  await check(ui.row('echo'))
  await ui.row('echo').click()
  await ui.root.getByRole('combobox').selectOption({ index: 1 })
  await ui.button('Call').click()
  await check(ui.value('Result'))
  await ui.tab('Calls')
  await ui.row('fail').click()
  await check(ui.value('Arguments'))
  await ui.tab('Checks')
  await check(ui.list('Lint findings'))
})

test.describe('under a strict CSP with Trusted Types', () => {
  test.use({ path: '/strict' })

  test('is styled, plays the flow and saves the journal with no violation', async ({
    page,
    ui,
  }) => {
    await page.evaluate(() => {
      window.violations = []
      // zod probes for `eval` when it first parses.
      fixture.z.config({ jitless: true })
      addEventListener('securitypolicyviolation', (event) => violations.push(event.sample))
      fixture.showShop()
    })
    await ui.open()
    await expect(ui.root.locator('.panel')).toHaveCSS('position', 'fixed')
    await ui.playRefund()
    await ui.tab('Calls')
    expect(await ui.saveJournal()).toMatchObject({ version: 1 })
    expect(await page.evaluate(() => violations)).toEqual([])
    await expect(page.evaluate(() => (document.body.innerHTML = '<b>'))).rejects.toThrow('Trusted')
  })
})
