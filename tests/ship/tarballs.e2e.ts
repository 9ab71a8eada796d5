import { expect, test } from '@playwright/test'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createProject } from '../../scripts/createProject.js'
import { checkTypes, locked } from './project.js'
import { openApp, runMainJob, TICKET_TOOLS } from './mainJob.js'
import { reactCompiler, serveBuild, serveDevelopment } from './serveProject.js'

const react = (version, types) => [
  `react@${version}`,
  `react-dom@${version}`,
  `@types/react@${types}`,
  `@types/react-dom@${types}`,
]
const newestReact = ['react', 'react-dom', '@types/react', '@types/react-dom'].map(locked)

// Both ends of each peer range, and each kind of zod that `fromZod` is for.
const setups = {
  'React 18.0 and zod 3': ['react', 'fromZod', [...react('18.0.0', 18), 'zod@3.25.28']],
  'React 18.3 and zod 4.0': ['react', 'fromZod', [...react('18.3.1', 18), 'zod@4.0.0']],
  'React 19.0 and zod 4.1': ['react', 'fromZod', [...react('19.0.0', 19), 'zod@4.1.0']],
  'the newest React and zod': ['react', 'zod', [...newestReact, locked('zod')]],
  'React Compiler and no zod': ['react', 'jsonSchema', newestReact, [reactCompiler]],
  'Vue 3.5.0 and zod/mini': ['vue', 'zodMini', ['vue@3.5.0', locked('zod')]],
  'the newest Vue and zod 4.2': ['vue', 'zod', [locked('vue'), 'zod@4.2.0']],
}

for (const [title, [framework, schemas, install, plugins]] of Object.entries(setups)) {
  test.describe(`the tarballs, with ${title}`, () => {
    let project, built

    test.beforeAll(async () => {
      project = await createProject({
        from: [`tests/ship/apps/${framework}`, `tests/ship/schemas/${schemas}`],
        packages: ['core', framework],
        install,
      })
      built = await serveBuild(project.folder, plugins)
    })
    test.afterAll(async () => {
      await built?.close()
      project?.remove()
    })

    test('install neither the other framework nor zod', () => {
      const has = (name) => existsSync(join(project.folder, 'node_modules', name))
      expect({ react: has('react'), vue: has('vue'), zod: has('zod') }).toEqual({
        react: framework === 'react',
        vue: framework === 'vue',
        zod: schemas !== 'jsonSchema',
      })
    })

    test('carry their types', () => checkTypes(project.folder))

    test('run the main job', ({ page }) => runMainJob(page, built.url))

    // The bindings read private fields to know this, which any release of a framework may change.
    for (const transition of framework === 'react' ? [true, false] : [false]) {
      test(`wait for a lazy component${transition ? ' in a transition' : ''}`, async ({ page }) => {
        // With the date held still, a busy machine cannot reach the 2 s limit on waiting.
        await page.clock.setFixedTime(Date.now())
        const { agent } = await openApp(page, built.url)
        let hold
        const requested = new Promise((resolve) => (hold = resolve))
        await page.route('**/ReportPage-*.js', hold)

        const atAnswer = page.evaluate(
          async (input) => {
            const { modelContext } = document
            const tool = (await modelContext.getTools()).find(({ name }) => name === 'open_report')
            await modelContext.executeTool(tool, input)
            const heading = document.querySelector('h1')?.textContent
            return {
              heading,
              tools: (await modelContext.getTools()).map(({ name }) => name).sort(),
            }
          },
          { transition },
        )
        const chunk = await requested
        // A call that did not wait for the chunk would answer before this later one does.
        await agent.call('ping')
        await chunk.continue()

        expect(await atAnswer).toEqual({
          heading: 'Report',
          tools: ['open_report', 'ping', 'read_report'],
        })
      })
    }

    test('hydrate with no warning, and hot reload to one tool', async ({ page }) => {
      const server = await serveDevelopment(project.folder, plugins)
      const { error, warn } = console
      const serverProblems = []
      console.error = console.warn = (message) => serverProblems.push(message)
      try {
        expect(await (await fetch(server.url)).text()).toMatch(/No agent.*All tickets/)
        const { agent, problems } = await openApp(page, server.url)
        const handler = async () => (await agent.call('filter_tickets', { status: 'open' })).handler
        expect(await handler()).toBe('first')

        await page.evaluate(() => (window.isSamePage = true))
        const file = join(project.folder, `TicketsPage.${framework === 'vue' ? 'vue' : 'tsx'}`)
        const source = readFileSync(file, 'utf8')
        writeFileSync(file, source.replace("'first'", "'second'").replace('<h1>', '<h1>Edited: '))
        await expect(page.getByRole('heading')).toContainText('Edited')

        expect(await handler()).toBe('second')
        expect(agent.names()).toEqual(TICKET_TOOLS)
        expect(await page.evaluate(() => window.isSamePage)).toBe(true)
        expect([...serverProblems, ...problems]).toEqual([])
      } finally {
        Object.assign(console, { error, warn })
        await server.close()
      }
    })
  })
}
