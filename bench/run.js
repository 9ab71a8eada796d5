// npm run bench -- [--rounds 5] [--only "react.*json"]. docs/performance.md explains the measures.
import { availableParallelism, cpus, loadavg } from 'node:os'
import { parseArgs } from 'node:util'
import { chromium } from 'playwright'
import { launchOptions } from '../scripts/browser.js'
import { createProject } from '../scripts/createProject.js'
import { measureFirstListing } from './firstListing.js'
import { GROWTH_PAGE, measureGrowth } from './growth.js'
import {
  mean,
  measureCalls,
  measureForm,
  measureHeap,
  measureScaling,
  measureSubject,
} from './measure.js'
import { measurePatch } from './patch.js'
import { median, printComparison, printTable, ratioCells, verdict } from './report.js'
import { serve } from './serve.js'

const { values: options } = parseArgs({
  options: { rounds: { type: 'string', default: '5' }, only: { type: 'string', default: '' } },
})
const isChosen = (title) => new RegExp(options.only, 'i').test(title)

/** A label, the export of page/subjects.js, and the part that it plays in the report. */
const SUBJECTS = {
  React: [
    ['Toolmount', 'toolmountReact', 'ours'],
    ['Bare `registerTool`', 'bareReact'],
    ['@tanstack/ai-react', 'tanStack', 'peer'],
    ['use-webmcp-tool', 'chromeLabs', 'peer'],
    ['usewebmcp', 'mcpB', 'peer'],
    ['usewebmcp again', 'mcpB', 'twin'],
  ],
  Vue: [
    ['Toolmount', 'toolmountVue', 'ours'],
    ['Bare `registerTool`', 'bareVue'],
    ['@vueuse/core', 'vueUse', 'peer'],
    ['@vueuse/core again', 'vueUse', 'twin'],
  ],
}
const subjectsOf = (framework) =>
  SUBJECTS[framework].map(([label, page, role]) => ({ label, page, role, samples: [] }))
const SCHEMAS = { json: 'JSON Schema', zod: 'zod' }

const scripts = {
  growth: GROWTH_PAGE,
  form: `import { fill } from './largeForm.js'; window.steps = { fill }`,
  model: `import { patch } from './largeModel.js'; window.steps = { patch }`,
  result: `import { refuse } from './largeResult.js'; window.steps = { refuse }`,
}
for (const [framework, subjects] of Object.entries(SUBJECTS)) {
  const name = framework.toLowerCase()
  const renderer = `import { ${name} as renderer } from './renderers.js'`
  scripts[framework] = `${renderer}
    import { useTools } from '@toolmount/${name}'
    import { alone } from './alone.js'
    window.steps = alone(renderer, useTools)`
  for (const [, subject] of subjects) {
    scripts[subject] = `${renderer}
      import { compare } from './compare.js'
      import { ${subject} } from './subjects.js'
      window.steps = compare(renderer, ${subject}, location.search.slice(1))`
  }
}

async function compareWithPeers(browser, url, framework, schema) {
  const title = `${framework}, ${SCHEMAS[schema]}`
  if (!isChosen(title)) return
  const subjects = subjectsOf(framework)
  for (let round = 0; round < options.rounds; round++) {
    // The order turns with each round, so that no subject always follows the same pause.
    for (const index of subjects.keys()) {
      const { page, samples } = subjects[(index + round) % subjects.length]
      samples.push(await measureSubject(browser, `${url}${page}/?${schema}`))
    }
    const urls = subjects.map(({ page }) => `${url}${page}/?${schema}`)
    const calls = await measureCalls(browser, urls)
    subjects.forEach(({ samples }, index) => (samples[round].call = calls[index]))
  }
  printComparison(title, subjects)
}

async function measureAlone(browser, url) {
  const title = 'Scaling and memory'
  if (!isChosen(title)) return
  const rows = [['', '1,000 tools', '10,000 tools', 'Ratio', 'Target', 'Heap growth', 'Target']]
  for (const framework of Object.keys(SUBJECTS)) {
    const { small, large } = await measureScaling(browser, `${url}${framework}/`)
    const growth = await measureHeap(browser, `${url}${framework}/`)
    rows.push([
      framework,
      `${mean(small).toFixed(1)} ms`,
      `${mean(large).toFixed()} ms`,
      ...ratioCells(large, small, 12, mean),
      `${(growth / 1000).toFixed()} kB`,
      `1 MB: ${verdict(growth <= 1e6)}`,
    ])
  }
  printTable(title, rows)
}

async function measureLargeForm(browser, url) {
  const title = 'Large form'
  if (!isChosen(title)) return
  const small = await measureForm(browser, `${url}form/`, 50)
  const large = await measureForm(browser, `${url}form/`, 500)
  const row = (label, key) => {
    const times = [small, large].map((each) => `${median(each[key]).toFixed()} ms`)
    return [label, ...times, ...ratioCells(large[key], small[key], 15)]
  }
  printTable(title, [
    ['', '50 fields', '500 fields', 'Ratio', 'Target'],
    row('One field is set', 'one'),
    row('All are set', 'all'),
  ])
}

async function measureLargeResult(browser, url) {
  const page = await browser.newPage()
  await page.goto(url)
  await page.waitForFunction(() => window.steps)
  const samples = []
  while (samples.length < 9) samples.push(await page.evaluate(() => window.steps.refuse()))
  await page.close()
  const [call, serialise] = ['call', 'serialise'].map((key) => samples.map((each) => each[key]))
  printTable('Large result', [
    ['', 'The call', '`JSON.stringify`', 'Ratio', 'Target'],
    [
      'Refusing 50 MB',
      `${median(call).toFixed()} ms`,
      `${median(serialise).toFixed()} ms`,
      ...ratioCells(call, serialise, 1.1),
    ],
  ])
}

const load = () => loadavg()[0].toFixed(1)
const project = await createProject({ from: ['bench'], packages: ['core', 'react', 'vue'] })
let server, browser
try {
  server = await serve(project.folder, scripts)
  browser = await chromium.launch(launchOptions())
  console.log(
    `Chromium ${browser.version()}, ${availableParallelism()} cores of ${cpus()[0].model}`,
  )
  console.log(`${options.rounds} rounds. Load average at the start: ${load()}`)
  for (const schema of Object.keys(SCHEMAS)) {
    for (const framework of Object.keys(SUBJECTS)) {
      await compareWithPeers(browser, server.url, framework, schema)
    }
  }
  for (const framework of Object.keys(SUBJECTS)) {
    if (!isChosen(`First listing, ${framework}`)) continue
    const setting = { browser, folder: project.folder, url: server.url, rounds: options.rounds }
    await measureFirstListing(setting, framework, subjectsOf(framework))
  }
  await measureAlone(browser, server.url)
  await measureLargeForm(browser, server.url)
  if (isChosen('Large model')) await measurePatch(browser, `${server.url}model/`)
  if (isChosen('Large result')) await measureLargeResult(browser, `${server.url}result/`)
  await measureGrowth(`${server.url}growth/`, isChosen)
  console.log(`\nLoad average at the end: ${load()}`)
} finally {
  await browser?.close()
  await server?.close()
  project.remove()
}
