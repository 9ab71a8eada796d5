// Random presses, edits, reloads and lost replies. `SEED=7 npx playwright test randomDay` plays another day.
import { expect } from '@playwright/test'
import { seededRandom } from '../../../tests/e2e/seededRandom.js'
import { describeBooking, describeLines, euros } from '../src/format.js'
import { button, goTo, tap, typeBooking, typeOrder } from './person.js'
import { postBooking, postOrder, test } from './phoneTest.js'

const seed = Number(process.env.SEED ?? 2)
const leastSteps = 30
const mostSteps = 150
const endings = ['new', 'lost', 'replay', 'held back']
const faults = ['loseReply', 'loseRequest', 'failAfterSaving', 'failBeforeSaving', 'stallReply']

const kinds = {
  order: {
    path: '/basket',
    post: postOrder,
    send: 'Place order',
    isBlank: (page) => page.getByRole('link', { name: 'Basket · 0' }).isVisible(),
    async edit(page, random) {
      await goTo(page, 'Menu')
      await typeOrder(page, [random.pick(['Ratatouille', 'Filter coffee'])])
    },
    isReady: (page) => expect(page.getByText(/Nothing yet|Place order/)).toBeVisible(),
    rows: async (db) =>
      (await db.all('SELECT * FROM bistro_orders')).map(({ id, total_cents, lines }) => ({
        id,
        receipt: `Order ${id} is with the kitchen. Pay ${euros(total_cents)}`,
        summary: `through: ${describeLines(JSON.parse(lines), ', ')}.`,
      })),
  },
  booking: {
    path: '/book',
    post: postBooking,
    send: 'Book table',
    isBlank: async (page) => !(await page.getByRole('combobox').inputValue()),
    // Only one table seats eight, so some of these are refused.
    edit: (page, random) =>
      typeBooking(page, { guests: random.pick([2, 2, 8]), time: random.pick(['12:00', '19:30']) }),
    isReady: (page) => expect(page.getByLabel('Date')).toBeVisible(),
    rows: async (db) =>
      (await db.all('SELECT * FROM bistro_bookings')).map((row) => ({
        id: row.id,
        receipt: `Booked. ${describeBooking(row)}`,
        summary: `through: ${describeBooking(row)}.`,
      })),
  },
}

for (const [noun, kind] of Object.entries(kinds)) {
  test(`${noun}s, seed ${seed}: the page says what was saved, and saves none twice untold`, async ({
    page,
    link,
    demo,
  }) => {
    test.slow()
    const random = seededRandom(seed)
    const area = page.getByRole('main')
    const read = async () => (await area.innerText()).replace(/\s+/g, ' ')
    /** The rows of which the person has seen a receipt, or has dismissed the news. */
    const known = new Set()
    const unknownRows = async () => (await kind.rows(demo.db)).filter(({ id }) => !known.has(id))
    /** The rows whose warning was closed while they were in doubt. They still hold a second one back. */
    const hidden = new Set()
    const seen = new Set()

    async function reload() {
      await page.reload()
      await kind.isReady(page)
      await link.idle()
    }

    async function dismiss() {
      const warning = area.getByText('Your earlier').first()
      if (await warning.isHidden()) return
      const text = await warning.innerText()
      await warning.getByRole('button').tap()
      for (const { id, summary } of await unknownRows())
        if (text.includes(`did go ${summary}`)) known.add(id)
        else if (text.includes(summary)) hidden.add(id)
    }

    async function lookElsewhere() {
      await goTo(page, 'Your visits')
      await expect(page.getByRole('heading', { name: 'Orders' })).toBeVisible()
      await expect(page.getByRole('article')).toHaveCount((await kind.rows(demo.db)).length)
      await page.goBack()
      await kind.isReady(page)
    }

    async function sendWith(fate) {
      if (await kind.isBlank(page)) await kind.edit(page, random)
      const [before, untold] = [await kind.rows(demo.db), await unknownRows()]
      const posts = link.count(kind.post)
      link.next(kind.post, fate)
      const release = link.hold(/POST .*session/)
      await tap(page, kind.send)
      await expect(button(page, 'Sending…')).toBeVisible()
      if (random.below(2)) await button(page, 'Sending…').tap({ force: true })
      release()

      const isStalled = () => fate === 'stallReply' && link.count(kind.post) > posts
      await expect
        .poll(async () => isStalled() || button(page, 'Sending…').isHidden(), { intervals: [30] })
        .toBe(true)
      await link.idle()
      if (isStalled()) await reload()
      link.mend()

      const text = await read()
      const added = (await kind.rows(demo.db)).slice(before.length)
      expect(added.length, 'rows from one send').toBeLessThanOrEqual(untold.length ? 0 : 1)
      if (/Not sent|No table|sent earlier/.test(text)) expect(added, text).toEqual([])
      if (/with the kitchen|Booked\./.test(text)) {
        const isReplay = text.includes('sent earlier')
        const row = (isReplay ? before : added).findLast(({ receipt }) => text.includes(receipt))
        expect(row, text).toBeDefined()
        known.add(row.id)
        seen.add(isReplay ? 'replay' : 'new')
      } else if (added.length) seen.add('lost')
      else if (text.includes('Not sent, because')) seen.add('held back')
    }

    async function checkWarnings() {
      const text = await read()
      for (const { id, summary } of await unknownRows())
        if (!hidden.has(id)) expect(text).toContain(summary)
      const summaries = (await kind.rows(demo.db)).map(({ summary }) => summary)
      for (const [, claim] of text.matchAll(/did go (through: .*?\.)/g))
        expect(summaries).toContain(claim)
    }

    // Or the page would settle a lost send by itself, at a moment that the seed does not choose.
    await page.addInitScript(() => {
      const set = setTimeout
      window.setTimeout = (run, ms, ...rest) => (ms === 5000 ? 0 : set(run, ms, ...rest))
    })
    await page.goto(kind.path)
    await kind.isReady(page)
    const edit = () => kind.edit(page, random)
    const send = () => sendWith('deliver')
    const sendBadly = () => sendWith(random.pick(faults))
    const editAndSend = () => edit().then(send)
    const usualSteps = [send, sendBadly, sendBadly, sendBadly, edit, reload, dismiss, lookElsewhere]
    const stepsAfterALoss = [
      send,
      editAndSend,
      editAndSend,
      sendBadly,
      reload,
      dismiss,
      lookElsewhere,
    ]
    // The day goes on until a send has ended in each way.
    for (let count = 0; count < leastSteps || seen.size < endings.length; count++) {
      expect(count, `steps with only these endings: ${[...seen]}`).toBeLessThan(mostSteps)
      const step = random.pick((await unknownRows()).length ? stepsAfterALoss : usualSteps)
      await test.step(step.name, step)
      await checkWarnings()
    }
    expect(await demo.db.all('SELECT subject FROM sessions')).toHaveLength(1)
  })
}
