import { median, printTable, verdict } from './report.js'

const WARM_UP = 10
const SAMPLES = 31

/** Times a patch of one field on two sizes of model, in turns, so that both meet the same load. */
export async function measurePatch(browser, url) {
  const sizes = []
  for (const fields of [100, 1000]) {
    const page = await browser.newPage()
    await page.goto(`${url}?${fields}`)
    await page.waitForFunction(() => window.steps)
    sizes.push({ page, times: [] })
  }
  for (let round = 0; round < WARM_UP + SAMPLES; round++) {
    for (const { page, times } of sizes) times.push(await page.evaluate(() => window.steps.patch()))
  }
  for (const { page } of sizes) await page.close()

  const [small, large] = sizes.map(({ times }) => median(times.slice(WARM_UP)))
  const ratio = large / small
  const times = [small, large].map((time) => `${time.toFixed(1)} ms`)
  printTable('Large model', [
    ['', '100 fields', '1,000 fields', 'Ratio', 'Target'],
    ['A patch of one field', ...times, `${ratio.toFixed(1)}x`, `12x: ${verdict(ratio <= 12)}`],
  ])
}
