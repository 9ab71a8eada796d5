// npm run bench:peers. Runs each library on the same cases, and fails if docs/comparison.md says otherwise.
import { readFileSync } from 'node:fs'
import { chromium } from 'playwright'
import { launchOptions } from '../scripts/browser.js'
import { createProject } from '../scripts/createProject.js'
import { serve } from './serve.js'

/** A column's title, its framework, and its export of page/subjects.js. */
const SUBJECTS = [
  ['Toolmount, React', 'react', 'toolmountReact'],
  ['Toolmount, Vue', 'vue', 'toolmountVue'],
  ['use-webmcp-tool', 'react', 'chromeLabs'],
  ['VueUse', 'vue', 'vueUse'],
  ['MCP-B', 'react', 'mcpB'],
  ['TanStack AI', 'react', 'tanStack'],
]

const scripts = Object.fromEntries(
  SUBJECTS.map(([, framework, subject]) => [
    subject,
    `import { casesFor, ${framework} } from './cases.js'
    import { ${subject} } from './subjects.js'
    window.cases = casesFor(${framework}, ${subject})`,
  ]),
)

async function runCases(browser, url) {
  const page = await browser.newPage()
  await page.goto(url)
  const outcomes = {}
  for (const title of await page.evaluate(() => Object.keys(window.cases))) {
    await page.goto(url)
    outcomes[title] = await page.evaluate((title) => window.cases[title](), title)
  }
  return outcomes
}

const project = await createProject({ from: ['bench'], packages: ['core', 'react', 'vue'] })
let server, browser
try {
  server = await serve(project.folder, scripts)
  browser = await chromium.launch(launchOptions())
  const columns = []
  for (const [, , subject] of SUBJECTS) {
    columns.push(await runCases(browser, `${server.url}${subject}/`))
  }

  const page = readFileSync(new URL('../docs/comparison.md', import.meta.url), 'utf8')
  const documented = page.replace(/ +/g, ' ')
  console.log(
    `Chromium ${browser.version()}\n| Case | ${SUBJECTS.map(([title]) => title).join(' | ')} |`,
  )
  for (const title of Object.keys(columns[0])) {
    const [inReact, inVue, ...peers] = columns.map((column) => column[title])
    // The page has one column for both bindings.
    const holds =
      inReact === inVue && documented.includes(`| ${[title, inVue, ...peers].join(' | ')} |`)
    console.log(
      `| ${[title, inReact, inVue, ...peers].join(' | ')} |${holds ? '' : ' NOT AS DOCUMENTED'}`,
    )
    if (!holds) process.exitCode = 1
  }
} finally {
  await browser?.close()
  await server?.close()
  project.remove()
}
