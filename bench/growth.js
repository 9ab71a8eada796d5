// How the time for schemas and input grows with their size, and what the largest input costs.
import { chromium } from 'playwright'
import { launchOptions } from '../scripts/browser.js'
import { median, printTable, verdict } from './report.js'

export const GROWTH_PAGE = `import { sample } from './growth.js'; window.sample = sample`

const MAX_GROWTH = 15
const MAX_MS = 1000
const HEAP_MB = 256
const GIVE_UP_MS = 90_000

/** A label, the case in page/growth.js, and the usual size. */
const GROWTH = [
  ['Linked types, to publish', 'linkedTypes', 10],
  ['Depth of a recursive union', 'unionDepth', 6],
  ['`uniqueItems`, objects', 'uniqueItems', 1000],
  ['Items to repair', 'repairList', 1000],
  ["A list's rows, to show", 'showRows', 1000],
  ["A list's rows, to act on 100", 'actOnRows', 1000],
]

/** A label, the case, and a size that is close to the limits on input. */
const AT_THE_LIMITS = [
  ['Linked types, to publish', 'linkedTypes', 100],
  ['Depth of a recursive union', 'unionDepth', 63],
  ['`uniqueItems`, objects', 'uniqueItems', 50_000],
  ['Items to repair', 'repairList', 250_000],
  ['Items to repair, zod', 'repairZodList', 250_000],
  ['Items to refuse', 'refuseList', 250_000],
  ['Items against 20 choices, refused', 'wideUnion', 80_000],
  ['Letters in a bad `url`', 'badUrl', 1_000_000],
]

/** A page that runs out of memory or time is closed, and its sample rejects. */
async function onPage(browser, url, work) {
  const page = await browser.newPage()
  const timer = setTimeout(() => page.close(), GIVE_UP_MS)
  try {
    await page.goto(url)
    return await work(page)
  } finally {
    clearTimeout(timer)
    await page.close()
  }
}

const sample = (page, ...args) => page.evaluate((args) => window.sample(...args), args)

const ms = (time) => `${time < 100 ? time.toPrecision(3) : time.toFixed()} ms`
const count = (size) => size.toLocaleString('en')

async function growthRow(page, [label, name, size]) {
  await sample(page, name, size * 10)
  const pairs = []
  // Ten small runs make as much garbage as one large one, so both pay for its collection.
  while (pairs.length < 9)
    pairs.push([await sample(page, name, size, 10), await sample(page, name, size * 10)])
  // Other work on the machine only ever adds time, so the fastest is the truest.
  const [small, large] = [0, 1].map((side) => Math.min(...pairs.map((pair) => pair[side])))
  const ratio = large / small
  const target = `${MAX_GROWTH}x: ${verdict(ratio <= MAX_GROWTH)}`
  return [label, count(size), ms(small), ms(large), `${ratio.toFixed(1)}x`, target]
}

async function limitRow(page, [label, name, size]) {
  // The main thread's CPU time, since a fixed target must not depend on the machine's other work.
  const cdp = await page.context().newCDPSession(page)
  await cdp.send('Performance.enable', { timeDomain: 'threadTicks' })
  await page.exposeFunction('busyMs', async () => {
    const { metrics } = await cdp.send('Performance.getMetrics')
    return metrics.find(({ name }) => name === 'ThreadTime').value * 1000
  })
  const times = []
  while (times.length < 3) times.push(await sample(page, name, size))
  const time = median(times)
  return [label, count(size), ms(time), `${count(MAX_MS)} ms: ${verdict(time <= MAX_MS)}`]
}

const TABLES = [
  ['Growth', ['', 'Size', 'Time', 'At ten times the size', 'Ratio', 'Target'], GROWTH, growthRow],
  ['At the limits', ['', 'Size', 'Time', 'Target'], AT_THE_LIMITS, limitRow],
]

export async function measureGrowth(url, isChosen) {
  const options = launchOptions()
  options.args.push(`--js-flags=--max-old-space-size=${HEAP_MB}`)
  for (const [title, head, cases, toRow] of TABLES) {
    if (!isChosen(title)) continue
    const browser = await chromium.launch(options)
    try {
      const rows = [head]
      for (const each of cases) {
        const row = onPage(browser, url, (page) => toRow(page, each))
        rows.push(
          await row.catch(({ message }) => [each[0], message.split('\n')[0], verdict(false)]),
        )
      }
      printTable(title, rows)
    } finally {
      await browser.close()
    }
  }
}
