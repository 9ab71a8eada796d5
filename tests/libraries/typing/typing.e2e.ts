import { expect, test } from '@playwright/test'
import { evaluate, insert, perform, press } from '../../e2e/realInput.js'
import { serveBundle } from '../../e2e/serveBundle.js'

let server

test.beforeAll(async () => {
  server = await serveBundle(new URL('page.ts', import.meta.url))
})
test.afterAll(() => server.close())

test.beforeEach(async ({ page }) => {
  await page.goto(server.origin)
  await expect
    .poll(() => page.evaluate(async () => (await document.modelContext.getTools()).length))
    .toBe(1)
  await page.getByLabel('Note').focus()
})

const readState = (page) => page.evaluate(() => ({ ...state }))
const ok = (page) => page.getByRole('button', { name: 'OK' })
const callRefund = evaluate('callRefund()')

const phone = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true }
const byKeys = [press('a'), 150, press('Space'), 150]
const byText = [insert('a'), 150, insert(' '), 150]

for (const [who, word, options] of [
  ['keys on a desktop', byKeys, {}],
  ['keys on a phone', byKeys, phone],
  ["a phone keyboard's suggestions", byText, phone],
]) {
  test.describe(who, () => {
    test.use(options)

    test('a request waits for a pause, so typing approves nothing and is kept', async ({
      page,
    }) => {
      await perform(page, [word, callRefund, Array(5).fill(word)])
      await expect(ok(page)).toBeFocused()
      const { note, refunds, typedAt, askedAt } = await readState(page)
      expect({ note, refunds }).toEqual({ note: 'a '.repeat(6), refunds: 0 })
      expect(askedAt - typedAt).toBeGreaterThan(650)

      await (options.hasTouch ? ok(page).tap() : ok(page).click())
      await expect.poll(() => readState(page)).toMatchObject({ refunds: 1, answer: { refunds: 1 } })
    })
  })
}

test('keys that a script dispatches delay no request', async ({ page }) => {
  await page.evaluate(() => {
    const key = () => new KeyboardEvent('keydown', { key: 'a', bubbles: true })
    setInterval(() => document.body.dispatchEvent(key()), 50)
    document.body.dispatchEvent(key())
    callRefund()
  })
  await expect(ok(page)).toBeFocused()
})
