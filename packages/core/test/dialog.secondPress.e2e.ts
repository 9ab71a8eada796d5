import { test as base, expect } from '@playwright/test'
import {
  click,
  down,
  evaluate,
  perform,
  press,
  tap,
  up,
  wheel,
} from '../../../tests/e2e/realInput.js'
import { serveBundle } from '../../../tests/e2e/serveBundle.js'

const test = base.extend({ pausedClock: [true, { option: true }] })

let server

test.beforeAll(async () => {
  server = await serveBundle(new URL('dialog.page.tsx', import.meta.url), {
    // The button fills the screen, so that it is beneath any press.
    main: `<form><button id="send">Send</button><input aria-label="Search">
      <input type="checkbox" id="urgent"><label for="urgent">Urgent</label></form>`,
    css: `#send, iframe { position: fixed; inset: 0; width: 100%; height: 100% }
      input, label { position: relative } main { height: 300vh }`,
  })
})
test.afterAll(() => server.close())

test.beforeEach(async ({ page, pausedClock }) => {
  // The page's clock moves only when told, so a busy machine cannot stretch a gap past the guard.
  if (pausedClock) {
    await page.clock.install({ time: 0 })
    await page.clock.pauseAt(600_000)
  }
  await page.goto(server.origin)
  await page.evaluate(() => {
    window.seen = []
    const types = 'pointerdown pointerup mousedown mouseup touchstart touchend click dblclick'
    for (const type of `${types} keydown keyup submit`.split(' ')) {
      document.addEventListener(type, () => seen.push(type), true)
    }
    addEventListener('submit', (event) => event.preventDefault())
  })
})

const seen = (page) => page.evaluate(() => seen)
const answer = (page) => page.evaluate(() => fixture.answer)
const send = (page) => page.getByRole('button', { name: 'Send' })
const play = (page, steps) => perform(page, steps, { pausedClock: true })
const uncovered = (page) => expect(page.locator('toolmount-cover')).toHaveCount(0)

async function guardEnded(page) {
  await page.clock.runFor(400)
  await uncovered(page)
}

/** Opens the dialog, and gives the middle of one of its buttons. */
async function ask(page, name = 'Cancel') {
  await page.evaluate(() => fixture.ask())
  await page.clock.runFor(400)
  return middleOf(page, name)
}

async function middleOf(page, name) {
  const dialog = page.locator('toolmount-confirm dialog')
  await expect(dialog).not.toHaveAttribute('data-opening')
  const { x, y, width, height } = await dialog.getByRole('button', { name }).boundingBox()
  return { x: x + width / 2, y: y + height / 2 }
}

const screens = [
  ['taps on a 320x568 phone', tap, { viewport: { width: 320, height: 568 }, isMobile: true }],
  ['taps on a 390x844 phone @full', tap, { viewport: { width: 390, height: 844 }, isMobile: true }],
  ['clicks on a desktop @full', click, {}],
]

for (const [screen, hit, options] of screens) {
  test.describe(screen, () => {
    test.use({ hasTouch: hit === tap, ...options })

    for (const [name, gapMs] of [
      ['Cancel', 120],
      ['Cancel', 250],
      ['Confirm', 120],
    ]) {
      test(`${name} twice, ${gapMs} ms apart, presses nothing beneath`, async ({ page }) => {
        await page.getByLabel('Search').focus()
        const point = await ask(page, name)
        await play(page, [hit(point), gapMs, hit(point)])
        await guardEnded(page)
        expect(await answer(page)).toBe(name === 'Confirm')
        expect(await seen(page)).toEqual([])
        await expect(page.getByLabel('Search')).toBeFocused()

        await play(page, hit(point))
        await expect.poll(() => seen(page)).toContain('submit')
      })
    }

    test('a second press that outlasts the guard presses nothing', async ({ page }) => {
      const point = await ask(page)
      await play(page, [hit(point), 200, hit(point, 350)])
      await guardEnded(page)
      expect(await seen(page)).toEqual([])
    })

    test('a second press does not reach a frame', async ({ page }) => {
      await page.evaluate(async () => {
        const frame = document.createElement('iframe')
        frame.srcdoc = `<html onclick="parent.seen.push('frame')" style="height: 100%">`
        await new Promise((resolve) => (document.body.appendChild(frame).onload = resolve))
      })
      const point = await ask(page)
      await play(page, [hit(point), 120, hit(point)])
      await guardEnded(page)
      expect(await seen(page)).toEqual([])

      await play(page, hit(point))
      await expect.poll(() => seen(page)).toEqual(['frame'])
    })

    test('a press meant for a dialog that was just withdrawn presses nothing', async ({ page }) => {
      const point = await ask(page)
      await play(page, [evaluate('fixture.controller.abort()'), 100, hit(point)])
      await guardEnded(page)
      expect(await seen(page)).toEqual([])
    })

    test('a second press leaves a Radix modal open', async ({ page }) => {
      await page.evaluate(() => fixture.openRadix())
      await expect(page.getByLabel('Note')).toBeFocused()
      const point = await ask(page)
      await play(page, [hit(point), 120, hit(point)])
      await guardEnded(page)
      await expect(page.getByLabel('Note')).toBeFocused()
    })
  })
}

for (const [key, focused] of [
  ['Enter', '#send'],
  ['Enter', '[aria-label=Search]'],
  ['Space', '#send'],
  ['Space', '#urgent'],
]) {
  test(`${key} twice does not press ${focused}, where the focus returns`, async ({ page }) => {
    await page.locator(focused).focus()
    await ask(page)
    await play(page, [press(key), 120, press(key)])
    await guardEnded(page)
    expect(await answer(page)).toBe(false)
    expect(await seen(page)).toEqual([])

    await page.keyboard.press(key)
    expect(await seen(page)).toContain('click')
  })
}

for (const [which, before] of [
  ['first', []],
  ['second', press('Enter')],
]) {
  test(`a ${which} Enter that is held past the guard presses nothing`, async ({ page }) => {
    await send(page).focus()
    await ask(page)
    await play(page, [before, down('Enter')])
    await guardEnded(page)
    await play(page, [down('Enter', true), up('Enter')])
    expect(await seen(page)).toEqual([])
  })
}

test.describe('a person who presses once', () => {
  test('types on at once, spaces included', async ({ page }) => {
    await page.getByLabel('Search').focus()
    await ask(page)
    await play(page, ['Enter', 'Space', 'a', 'Space'].map(press))
    await expect(page.getByLabel('Search')).toHaveValue(' a ')
  })

  test('sees nothing of the cover, whatever the page does to popovers', async ({ page }) => {
    await page.addStyleTag({ content: '::backdrop, [popover], div { background: red !important }' })
    const before = await page.screenshot()
    const point = await ask(page)
    // The guard lasts as long as this press.
    await play(page, [click(point), click(point).slice(0, 1), 500])
    expect(await page.screenshot()).toEqual(before)
    await expect(page.locator('toolmount-cover')).toHaveCount(1)
  })

  test('scrolls at once', async ({ page }) => {
    const point = await ask(page)
    await play(page, [click(point), 50, wheel(point)])
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0)
  })
})

test("the app's own clicks go through", async ({ page }) => {
  await ask(page)
  await page.evaluate(() => {
    fixture.controller.abort()
    document.querySelector('label').click()
    document.querySelector('#send').click()
  })
  await expect(page.getByLabel('Urgent')).toBeChecked()
  expect(await seen(page)).toContain('submit')
})

const showModal = () => {
  const modal = document.querySelector('main').appendChild(document.createElement('dialog'))
  modal.append(document.querySelector('form'))
  modal.showModal()
}
const closeModal = () => {
  const modal = document.querySelector('main dialog')
  modal.replaceWith(modal.firstChild)
}
const nothing = () => {}

test.describe('in real time', () => {
  test.use({ pausedClock: false })

  test('a second press is ignored though the handler has kept the page busy', async ({ page }) => {
    await page.evaluate(() => fixture.ask())
    const point = await middleOf(page, 'Confirm')
    await page.evaluate(() => {
      new MutationObserver((_, observer) => {
        observer.disconnect()
        for (const end = performance.now() + 600; performance.now() < end;);
      }).observe(document.body, { childList: true })
    })
    // Sent together, so the second waits in the queue while the guard's time runs out.
    await perform(page, [click(point), click(point)])
    await uncovered(page)
    expect(await seen(page)).toEqual([])
  })

  for (const [where, before, after] of [
    ['on the page', nothing, nothing],
    ['in a modal dialog', showModal, nothing],
    ['in a modal dialog that has just opened', nothing, showModal],
    ['on the page, once a modal dialog has gone', showModal, closeModal],
  ]) {
    test(`a Playwright click ${where} waits for the guard to end`, async ({ page }) => {
      await page.evaluate(before)
      await page.evaluate(() => fixture.ask())
      await page.keyboard.press('Escape')
      await page.evaluate(after)
      await send(page).click({ position: { x: 9, y: 99 } })
      expect(await seen(page)).toContain('submit')
    })
  }
})
