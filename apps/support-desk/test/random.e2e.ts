import { expect } from '@playwright/test'
import { poorLink } from '../../../tests/e2e/poorLink.js'
import { seededRandom } from '../../../tests/e2e/seededRandom.js'
import { test } from './deskTest.js'
import { button, checkKey, forms } from './phoneTest.js'

const seed = Number(process.env.SEED ?? 1)
const steps = 50
const fates = [
  'deliver',
  'deliver',
  'loseRequest',
  'loseReply',
  'loseReply',
  'failBeforeSaving',
  'failAfterSaving',
]

for (const { name, title, path, post, send, done, field, nameOf, fill, saved } of forms) {
  test(`random use of the ${name} form, seed ${seed}: the page tells the truth, and nothing is saved twice untold`, async ({
    page,
    demo,
  }) => {
    test.slow()
    const random = seededRandom(seed)
    const link = await poorLink(page, { delayMs: 30 })
    const form = page.getByRole('form', { name: title })
    const alreadySent = button(form, 'Already sent')
    const restingButton = button(page, send).or(alreadySent)
    const texts = [1, 2, 3]
    /** What the database holds that the page has not yet reported as saved. */
    const untold = new Set()
    const seen = new Set()
    let checkFate = 'loseRequest'

    /** Holds the page's notices against the database. */
    async function audit() {
      await expect(restingButton).toBeVisible()
      await link.idle()
      const [shown, rows] = [await form.innerText(), await saved(demo)]
      for (const n of texts) {
        if (new RegExp(`${nameOf(n)} (did go|had already gone) through`).test(shown)) {
          expect(rows, shown).toContain(n)
          untold.delete(n)
        }
        if (untold.has(n)) expect(shown).toContain(`${nameOf(n)} may have gone through`)
      }
    }

    async function press(fate, whileUnderWay = async () => {}) {
      await expect(restingButton).toBeVisible()
      // Or the server's answer could turn the button off under the press.
      if (checkFate === 'deliver') await expect(form).not.toContainText('may have gone through')
      if (!(await field(page).inputValue())) await fill(page, random.pick(texts))
      const n = Number(await field(page).inputValue())
      if (await alreadySent.isVisible()) {
        expect(await saved(demo)).toContain(n)
        await button(form, 'Clear').click()
        await fill(page, n)
      }
      const [before, posts] = [await saved(demo), link.count(post)]
      const release = link.hold(post, fate)
      await button(page, send).click({ clickCount: random.pick([1, 2]) })
      await expect.poll(() => link.count(post), { intervals: [20] }).toBe(posts + 1)
      await whileUnderWay(release)
      release()
      await expect(restingButton).toBeVisible()
      await link.idle()

      const added = (await saved(demo)).slice(before.length)
      expect(added).toEqual(untold.has(n) || !added.length ? [] : [n])
      if (added.length) untold.add(n)
      const shown = await form.innerText()
      if (done.test(shown)) {
        expect(added, shown).toEqual([n])
        untold.delete(n)
        seen.add('done')
      } else if (shown.includes('Nothing new was sent')) {
        expect(added, shown).toEqual([])
        seen.add('replayed')
      } else {
        expect(shown).toContain(nameOf(n))
        seen.add(added.length ? 'saved unanswered' : 'unanswered')
      }
    }

    const actions = {
      edit: () => fill(page, random.pick(texts)),
      send: () => press(random.pick(fates)),
      async retryAfterReload() {
        await press('loseReply')
        await page.reload()
        await press(random.pick(fates))
      },
      typeWhileSending: () => press(random.pick(fates), () => fill(page, random.pick(texts))),
      reloadWhileSending: () =>
        press('stallReply', async (release) => {
          release()
          await link.idle()
          await page.reload()
        }),
      discard: () => button(form, '(Discard|Clear)').click({ force: true }),
      async reload() {
        const text = await field(page).inputValue()
        await page.reload()
        await expect(field(page)).toHaveValue(text)
      },
      changeChecks() {
        checkFate = random.pick(['deliver', 'loseRequest'])
        link.every(checkKey, checkFate)
      },
    }

    await page.goto(path)
    link.every(checkKey, checkFate)
    for (let step = 0; step < steps; step++) {
      const action = random.pick(Object.keys(actions))
      await test.step(`${step}: ${action}`, async () => {
        await actions[action]()
        await audit()
      })
    }

    link.mend()
    await page.reload()
    await expect(restingButton).toBeVisible()
    await expect(form).not.toContainText('may have gone through')
    await audit()
    expect([...untold]).toEqual([])
    const listed = page.locator(
      "main .ledger .muted dd, details.request, .messages li:has-text('Maya')",
    )
    await expect(listed).toHaveCount((await saved(demo)).length)
    if (!process.env.SEED) expect(seen.size, 'the run met every kind of ending').toBe(4)
  })
}
