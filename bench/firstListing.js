// From navigation until one tool is listed, on a slow link. Vite builds these pages, since the
// number of round trips depends on how an app's bundler splits it.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'vite'
import { halvesOf, median, printTable, verdict } from './report.js'

const DELAY_MS = 100

/** One load is one sample, where the other measures take many in a round. */
const LOADS_IN_A_ROUND = 3

/** How many round trips later than the fastest peer each of our pages may list its tool. */
const ALLOWED = { ours: 1, preloaded: 0 }

async function buildPage(folder, name, { framework, page, role }) {
  const root = join(folder, 'page', name)
  mkdirSync(root)
  writeFileSync(
    join(root, 'index.html'),
    `<script type="module">
      ${role === 'preloaded' ? "import '@toolmount/core/preload'" : ''}
      import { defineSearch } from '../defineSearch.js'
      import { ${framework.toLowerCase()} as renderer } from '../renderers.js'
      import { ${page} as use } from '../subjects.js'
      window.listedAt = new Promise((resolve) => {
        document.modelContext.ontoolchange = () => resolve(performance.now())
      })
      renderer((name) => use(defineSearch(name, 'json')))(['search'])
    </script>`,
  )
  const outDir = join(folder, 'dist', name)
  await build({ root, base: './', configFile: false, logLevel: 'error', build: { outDir } })
}

async function timeListing(browser, url) {
  const page = await browser.newPage()
  try {
    const cdp = await page.context().newCDPSession(page)
    await cdp.send('Network.enable')
    await cdp.send('Network.emulateNetworkConditions', {
      offline: false,
      latency: DELAY_MS,
      downloadThroughput: -1,
      uploadThroughput: -1,
    })
    await page.goto(url)
    return await page.evaluate(() => window.listedAt)
  } finally {
    await page.close()
  }
}

export async function measureFirstListing({ browser, folder, url, rounds }, framework, given) {
  const ours = given.find(({ role }) => role === 'ours')
  const subjects = [
    ours,
    { ...ours, label: 'Toolmount, preloaded', role: 'preloaded' },
    ...given.filter(({ role }) => role === 'peer'),
  ].map((each) => ({ ...each, framework, name: `first-${each.page}-${each.role}`, times: [] }))

  for (const subject of subjects) await buildPage(folder, subject.name, subject)
  for (let load = 0; load < rounds * LOADS_IN_A_ROUND; load++) {
    for (const { name, times } of subjects) times.push(await timeListing(browser, `${url}${name}/`))
  }

  const peers = subjects.filter(({ role }) => role === 'peer')
  const fastest = Math.min(...peers.map(({ times }) => median(times)))
  printTable(`First listing, ${framework}`, [
    ['', 'Listed after', 'Round trips after the fastest peer', 'Target'],
    ...subjects.map(({ label, role, times }) => {
      const trips = (median(times) - fastest) / DELAY_MS
      const allowed = ALLOWED[role]
      const [even, odd] = halvesOf(times).map(median)
      const isMet = (value) => Math.round(value) <= allowed
      const isWithinNoise = !isMet(trips) && isMet(trips - Math.abs(even - odd) / DELAY_MS)
      const target =
        role in ALLOWED
          ? `${allowed}: ${isWithinNoise ? 'within noise' : verdict(isMet(trips))}`
          : ''
      return [label, `${median(times).toFixed()} ms`, trips.toFixed(1), target]
    }),
  ])
}
