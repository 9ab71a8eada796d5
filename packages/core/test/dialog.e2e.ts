import AxeBuilder from '@axe-core/playwright'
import { expect, test } from '@playwright/test'
import { serveBundle } from '../../../tests/e2e/serveBundle.js'

const longDetails = { Message: 'A long line of text.\n'.repeat(200), Id: 'x'.repeat(2000) }

let server, origin

test.beforeAll(async () => {
  server = await serveBundle(new URL('dialog.page.tsx', import.meta.url), {
    main: '<h1>Shop</h1><input aria-label="Search">',
    css: ':not(:defined) { display: none } body { text-transform: uppercase }',
  })
  origin = server.origin
})
test.afterAll(() => server.close())
test.beforeEach(({ page }) => page.goto(origin))

const dialog = (page) => page.locator('toolmount-confirm dialog')
const button = (page, name) => dialog(page).getByRole('button', { name, exact: true })
const answer = (page) => page.evaluate(() => fixture.answer)
const open = (page, request?, options?) =>
  page.evaluate((args) => fixture.ask(...args), [request, options])

async function ask(page, request?, options?) {
  await open(page, request, options)
  await expect(dialog(page)).not.toHaveAttribute('data-opening')
}

async function expectAnswer(page, expected) {
  await expect.poll(() => answer(page)).toBe(expected)
  await expect(page.locator('toolmount-confirm')).toHaveCount(0)
}

const ways = [
  ['a click on Confirm', true, (page) => button(page, 'Confirm').click()],
  ['a click on Cancel', false, (page) => button(page, 'Cancel').click()],
  ['Enter at once', false, (page) => page.keyboard.press('Enter')],
  ['Escape', false, (page) => page.keyboard.press('Escape')],
  ['an abort', false, (page) => page.evaluate(() => fixture.controller.abort())],
  ...['Enter', 'Space'].map((key) => [
    `Tab and ${key}`,
    true,
    (page) => page.keyboard.press('Tab').then(() => page.keyboard.press(key)),
  ]),
]

test('is modal, names the action and its target, and says that an agent asked', async ({
  page,
}) => {
  await ask(page)
  expect(await dialog(page).evaluate((node) => node.matches(':modal'))).toBe(true)
  await expect(dialog(page)).toHaveAccessibleName('Send this refund?')
  await expect(dialog(page)).toHaveAccessibleDescription(/AI agent.*A-1042.*€12\.50.*Maya/)
  await expect(dialog(page).getByRole('button')).toHaveText(['Cancel', 'Confirm'])
  await expect(dialog(page)).toHaveCSS('text-transform', 'none')
})

for (const [way, expected, act] of ways) {
  test(`${way} answers ${expected} and returns focus`, async ({ page }) => {
    await page.getByLabel('Search').focus()
    await ask(page)
    await expect(button(page, 'Cancel')).toBeFocused()
    await act(page)
    await expectAnswer(page, expected)
    await expect(page.getByLabel('Search')).toBeFocused()
  })

  test(`above a Radix modal, ${way} answers ${expected} and the modal stays @full`, async ({
    page,
  }) => {
    await page.evaluate(() => fixture.openRadix())
    await page.getByLabel('Note').fill('half a sentence')
    await expect(page.locator('body')).toHaveCSS('pointer-events', 'none')
    await ask(page)
    await expect(button(page, 'Cancel')).toBeFocused()
    await act(page)
    await expectAnswer(page, expected)
    await page.keyboard.type('!')
    await expect(page.getByLabel('Note')).toHaveValue('half a sentence!')

    await page.keyboard.press('Escape')
    await expect(page.locator('#radix')).toHaveCount(0)
  })
}

test('an aborted signal shows nothing', async ({ page }) => {
  await page.evaluate(() => fixture.controller.abort())
  await open(page)
  await expectAnswer(page, false)
})

test('ignores the mouse and the keyboard for its first 400 ms', async ({ page }) => {
  await page.clock.install({ time: 0 })
  await page.clock.pauseAt(60_000)
  await open(page)
  await page.clock.runFor(399)
  for (const name of ['Cancel', 'Confirm']) {
    await button(page, name).click({ force: true })
    await button(page, name).press('Enter')
  }
  expect(await answer(page)).toBe('open')

  // Nor does a press count that began too early and ended in time.
  await page.mouse.down()
  await page.clock.runFor(1)
  await page.mouse.up()
  expect(await answer(page)).toBe('open')

  await button(page, 'Confirm').click()
  await expectAnswer(page, true)
})

test('ignores synthetic events', async ({ page }) => {
  await ask(page)
  await button(page, 'Confirm').evaluate((confirm) => {
    const init = { bubbles: true, composed: true }
    confirm.click()
    confirm.dispatchEvent(new PointerEvent('click', init))
    confirm.dispatchEvent(new MouseEvent('click'))
    for (const key of ['Enter', 'Escape']) {
      confirm.dispatchEvent(new KeyboardEvent('keydown', { ...init, key }))
    }
    // The browser itself forwards a label's click to its control.
    const label = document.createElement('label')
    label.htmlFor = confirm.id = 'confirm'
    confirm.after(label)
    label.click()
  })
  expect(await answer(page)).toBe('open')
})

for (const [way, close] of Object.entries({
  close: (node) => node.close('confirm'),
  requestClose: (node) => node.requestClose('true'),
  'a form': (node) => {
    const form = Object.assign(document.createElement('form'), { method: 'dialog' })
    node.append(form)
    form.requestSubmit(form.appendChild(node.querySelector('[part~=confirm]')))
  },
})) {
  test(`a script that closes it with ${way} declines`, async ({ page }) => {
    await ask(page)
    await dialog(page).evaluate(close)
    await expectAnswer(page, false)
  })
}

test('markup stays text and hidden characters are spelled out', async ({ page }) => {
  const text = '<img src=x>\u202e05.21'
  await ask(page, { title: text, details: { [text]: text }, confirmLabel: text })
  await expect(dialog(page).locator('h2, dt, dd, [part~=confirm]')).toHaveText(
    Array(4).fill('<img src=x>[U+202E]05.21'),
  )
  await expect(page.locator('img')).toHaveCount(0)
})

test('very long text is shown whole, in paragraphs that are quick to lay out', async ({ page }) => {
  const text = 'a word 😀 '.repeat(1000) + 'x😀'.repeat(3000)
  await ask(page, { details: { Message: text } })
  const pieces = await dialog(page).locator('dd bdi').allTextContents()
  expect(pieces.join('')).toBe(text)
  expect(pieces.filter((piece) => [...piece].length > 2001 || !piece.isWellFormed())).toEqual([])
})

test('blank lines cannot push a value out of sight', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 640 })
  await ask(page, { details: { Note: `a\n\nb${'\n '.repeat(60)}c`, Amount: '€5000' } })
  expect(await dialog(page).locator('dd').first().textContent()).toBe('a\n\nb\n[↵ ×59]\n c')
  await expect(dialog(page).getByText('€5000')).toBeInViewport({ ratio: 1 })
})

test('the details show in a frame of the default size', async ({ page }) => {
  await page.setViewportSize({ width: 300, height: 150 })
  await ask(page, { title: 'Send refund', details: { Order: '1001', Amount: '€5000' } })
  await expect(dialog(page).getByText('€5000')).toBeInViewport({ ratio: 1 })
  await expect(button(page, 'Confirm')).toBeInViewport({ ratio: 1 })
})

test('its words and colours can be changed', async ({ page }) => {
  await page.addStyleTag({
    content: `:root { --toolmount-accent: rgb(0, 90, 0) }
      toolmount-confirm { color-scheme: dark }
      toolmount-confirm::part(title) { font-size: 30px }`,
  })
  const words = { notice: 'Ein Agent fragt', confirmLabel: 'Ja', cancelLabel: 'Nein' }
  await ask(page, { details: undefined }, words)
  await expect(dialog(page)).toHaveAccessibleDescription('Ein Agent fragt')
  await expect(dialog(page)).toHaveCSS('background-color', 'rgb(29, 32, 40)')
  await expect(dialog(page).locator('h2')).toHaveCSS('font-size', '30px')
  await expect(button(page, 'Ja')).toHaveCSS('background-color', 'rgb(0, 90, 0)')
  await button(page, 'Nein').click()

  await ask(page, { confirmLabel: 'Erstatten' }, words)
  await expect(dialog(page).getByRole('button')).toHaveText(['Nein', 'Erstatten'])
})

test('says that a retry may already have taken effect, in words that can be changed', async ({
  page,
}) => {
  await ask(page)
  await expect(dialog(page)).not.toContainText('earlier attempt')
  await button(page, 'Cancel').click()

  await ask(page, { retry: true, details: longDetails })
  await expect(dialog(page).getByText('An earlier attempt may have taken effect.')).toBeInViewport()
  await expect(dialog(page)).toHaveAccessibleDescription(/AI agent.*earlier attempt/)
  await button(page, 'Cancel').click()

  await ask(page, { retry: true }, { retryNotice: 'Vielleicht schon erledigt.' })
  await expect(dialog(page).locator('[part=retry]')).toHaveText('Vielleicht schon erledigt.')
})

for (const [width, height] of [
  [1280, 720],
  [320, 568],
  [568, 320],
]) {
  test(`long text scrolls with the buttons in view at ${width}x${height}`, async ({ page }) => {
    await page.setViewportSize({ width, height })
    const long = 'word '.repeat(300)
    await ask(page, { title: long, details: longDetails, confirmLabel: long })
    for (const each of await dialog(page).getByRole('button').all()) {
      await expect(each).toBeInViewport({ ratio: 1 })
    }
    const content = dialog(page).getByRole('group')
    expect(await content.evaluate((node) => node.scrollWidth - node.clientWidth)).toBe(0)
    await page.keyboard.press('Shift+Tab')
    await page.keyboard.press('End')
    await expect(dialog(page).locator('dd').last()).toBeInViewport()
  })
}

for (const colorScheme of ['light', 'dark']) {
  test(`axe finds nothing in ${colorScheme}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme })
    await ask(page, { details: longDetails, retry: true })
    const { violations, passes } = await new AxeBuilder({ page }).analyze()
    expect(violations).toEqual([])
    expect(JSON.stringify(passes)).toContain('toolmount-confirm')
  })
}

test('is styled and works under a strict CSP with Trusted Types', async ({ page }) => {
  const errors = []
  page.on('console', (message) => errors.push(message.text()))
  page.on('pageerror', (error) => errors.push(error.message))
  await page.goto(`${origin}/strict`)
  await ask(page)
  await expect(dialog(page)).toHaveCSS('border-radius', '16px')
  await button(page, 'Confirm').click()
  await expectAnswer(page, true)
  expect(errors).toEqual([])
  await expect(page.evaluate(() => (document.body.innerHTML = 'x'))).rejects.toThrow('TrustedHTML')
})

test.describe('above another modal', () => {
  test.use({ hasTouch: true })

  test('the page sees none of its pointer, focus or key events', async ({ page }) => {
    await page.getByLabel('Search').focus()
    const seen = await page.evaluateHandle(() => {
      const seen = []
      const types =
        'pointerdown pointerup mousedown click touchstart focusin focusout keydown keyup'
      for (const type of types.split(' ')) {
        document.addEventListener(type, () => seen.push(type), true)
      }
      return seen
    })
    await ask(page)
    await page.mouse.click(5, 5)
    await dialog(page).locator('h2').tap()
    await page.keyboard.press('a')
    // Held down, so that it repeats after the dialog has gone.
    await page.keyboard.down('Escape')
    await page.keyboard.down('Escape')
    await page.keyboard.up('Escape')
    await expectAnswer(page, false)
    await page.keyboard.press('Escape')
    expect(await seen.jsonValue()).toEqual(['keydown', 'keyup'])
  })

  test("it scrolls and takes a tap despite Radix's scroll lock", async ({ page }) => {
    await page.evaluate(() => fixture.openRadix())
    await expect(page.locator('body')).toHaveAttribute('data-scroll-locked')
    await ask(page, { details: longDetails })
    const content = dialog(page).getByRole('group')
    await content.hover()
    await page.mouse.wheel(0, 300)
    await expect.poll(() => content.evaluate((node) => node.scrollTop)).toBeGreaterThan(0)
    await button(page, 'Confirm').tap()
    await expectAnswer(page, true)
    await expect(page.getByLabel('Note')).toBeFocused()
  })

  test('a Radix modal that opens later does not hide it from screen readers', async ({ page }) => {
    await ask(page)
    await page.evaluate(() => fixture.openRadix())
    await expect(page.locator('main')).toHaveAttribute('aria-hidden')
    await expect(page.locator('toolmount-confirm')).not.toHaveAttribute('aria-hidden')
    await button(page, 'Confirm').click()
    await expectAnswer(page, true)
  })

  test('Escape leaves a native dialog beneath it open', async ({ page }) => {
    await page.evaluate(() =>
      document.body.appendChild(document.createElement('dialog')).showModal(),
    )
    await ask(page)
    await page.keyboard.press('Escape')
    await expectAnswer(page, false)
    await expect(page.locator('dialog')).toHaveAttribute('open')
  })
})
