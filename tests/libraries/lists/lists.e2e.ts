// One scenario on real tables. The recipes are built as they stand in docs/reference/lists.md.
import { expect } from '@playwright/test'
import vue from '@vitejs/plugin-vue'
import { cpSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build, defaultClientConditions, preview } from 'vite'
import { test } from '../../../packages/testing/src/playwright/test.js'
import { createLinkedProject, root } from '../../../scripts/createProject.js'
import { filesOf } from '../../../scripts/markdown.js'
import { answerConfirmation } from '../../e2e/answerConfirmation.js'

const TABLES = [
  ['react', 'TanStack Table 8', { isInMemory: true }],
  ['react', 'TanStack Table 9', { isInMemory: true }],
  ['react', 'TanStack Table 9 in the URL'],
  ['react', 'Ant Design', { marksSort: true }],
  ['react', 'react-admin'],
  ['vue', 'TanStack Table 8', { isInMemory: true }],
  ['vue', 'TanStack Table 9', { isInMemory: true }],
  ['vue', 'PrimeVue', { marksSort: true }],
  ['vue', 'Element Plus', { marksSort: true }],
]

class Server {
  tasks = Array.from({ length: 90 }, (_, at) => ({
    id: at + 10,
    title: `${['Ship', 'Fix', 'Plan'][at % 3]} ${at + 10}`,
    status: at % 2 ? 'closed' : 'open',
    ownerEmail: `owner${at}@example.com`,
  }))
  /** By id: `refuse`, or `lose` for a reply that is lost after the work is done. */
  faults = {}
  /** The id and key of each request to close a task. */
  closes = []
  isDown = false
  #requests = 0

  query({ filters: { search = '', status }, sort, page, pageSize = 5 }) {
    const all = this.tasks.filter(
      (task) => task.title.includes(search) && task.status === (status ?? task.status),
    )
    if (sort) all.sort((a, b) => (a[sort.by] > b[sort.by] === sort.descending ? -1 : 1))
    return { total: all.length, rows: all.slice((page - 1) * pageSize, page * pageSize) }
  }

  #close(id, key) {
    this.closes.push([id, key])
    if (this.faults[id] === 'refuse') return [422, {}]
    const task = this.tasks.find((each) => each.id === id)
    task.status = 'closed'
    return this.faults[id] === 'lose' ? [504, {}] : [200, task]
  }

  /** Its delays vary, so that answers overtake one another. */
  answer({ url, method, headers }, response) {
    const { pathname, searchParams } = new URL(url, 'http://localhost')
    const [status, body] =
      method === 'POST'
        ? this.#close(Number(/\d+/.exec(pathname)), headers['idempotency-key'])
        : [this.isDown ? 500 : 200, this.query(JSON.parse(searchParams.get('query')))]
    response.writeHead(status, { 'content-type': 'application/json' })
    const json = JSON.stringify(body)
    setTimeout(() => response.end(json), [120, 300, 60][this.#requests++ % 3])
  }
}

let project
let site
let server

test.beforeAll(async () => {
  test.setTimeout(300_000)
  project = createLinkedProject()
  const inProject = (path) => join(project.folder, path)
  cpSync(new URL('pages', import.meta.url), inProject('src'), { recursive: true })
  for (const { file, code } of filesOf(join(root, 'docs/reference/lists.md'))) {
    writeFileSync(inProject(file), code)
  }
  const input = ['react.tsx', 'vue.ts'].map((entry) => {
    const path = inProject(entry.replace(/\..*/, '.html'))
    writeFileSync(
      path,
      `<!doctype html><main></main><script type="module" src="/src/${entry}"></script>`,
    )
    return path
  })
  const api = {
    name: 'api',
    configurePreviewServer: ({ middlewares }) =>
      void middlewares.use('/api', (request, response) => server.answer(request, response)),
  }
  const config = {
    root: project.folder,
    configFile: false,
    logLevel: 'error',
    plugins: [vue(), api],
    resolve: { conditions: ['@toolmount/source', ...defaultClientConditions] },
    oxc: { jsx: { runtime: 'automatic' } },
    build: { minify: false, rolldownOptions: { input } },
    preview: { port: 0 },
  }
  await build(config)
  site = await preview(config)
})

test.afterAll(async () => {
  await site?.close()
  project.remove()
})

const asText = ({ title, status }) => `${title} ${status}`

const readScreen = async (page) =>
  (await page.locator('tbody tr').allTextContents()).flatMap((text) => {
    const [, title, status] = /(\w+ \d+)\s*(open|closed)/.exec(text) ?? []
    return title ? [asText({ title, status })] : []
  })

for (const [framework, library, { isInMemory, marksSort } = {}] of TABLES) {
  test(`${library}, in ${framework}`, async ({ page, agent }) => {
    server = new Server()
    const errors = []
    page.on('pageerror', (error) => errors.push(error.message))
    await page.addInitScript((name) => (window.library = name), library)
    await page.goto(`${site.resolvedUrls.local[0]}${framework}.html`)

    /** The answer must equal both the database's rows for `query` and the screen. */
    async function show(input, query) {
      const answer = await agent.call('show_tasks', input)
      const onScreen = await readScreen(page)
      const { rows, total } = server.query(query)
      const expected = { ...query, total, rows: rows.map(({ ownerEmail, ...row }) => row) }
      expect(answer, JSON.stringify(input)).toMatchObject(expected)
      expect([answer.rows, answer.filters]).toEqual([expected.rows, query.filters])
      expect(onScreen).toEqual(rows.map(asText))
      return rows.map(({ id }) => id)
    }

    async function close(ids) {
      const answer = agent.call('close_tasks', { ids })
      for (const id of ids) await expect(page.getByRole('dialog')).toContainText(` ${id}`)
      await answerConfirmation(page, 'Confirm')
      return answer
    }

    const [up, down] = [false, true].map((descending) => ({ by: 'title', descending }))
    const heading = page.locator('th', { hasText: 'Title' })
    await show({}, { filters: {}, page: 1 })
    await show({ page: 3 }, { filters: {}, page: 3 })
    await show({ filters: { search: 'Fix' } }, { filters: { search: 'Fix' }, page: 1 })
    let filters = { search: 'Fix', status: 'open' }
    await show({ filters: { status: 'open' }, page: 2 }, { filters, page: 2 })

    await heading.getByText('Title').click()
    await expect.poll(async () => (await agent.call('show_tasks')).sort).toEqual(up)
    await show({ page: 2 }, { filters, sort: up, page: 2 })
    await show({ descending: true }, { filters, sort: down, page: 2 })
    if (marksSort) await expect(heading).toHaveAttribute('aria-sort', 'descending')
    await show(
      { filters: { search: 'None' } },
      { filters: { ...filters, search: 'None' }, page: 1 },
    )

    filters = { search: 'Plan', status: 'closed' }
    await show({ filters, descending: false, page: 3 }, { filters, sort: up, page: 3 })
    filters = { status: 'open' }
    const query = { filters, sort: up, page: 1 }
    const ids = await show({ filters, clearFilters: ['search'] }, query)

    expect(await agent.call('open_task', { id: ids[2] })).toEqual({ opened: ids[2] })
    await expect(page).toHaveTitle(`Fix ${ids[2]}`)

    server.faults = { [ids[1]]: 'refuse', [ids[3]]: 'lose' }
    expect(await close(ids)).toMatchObject({
      code: 'partial',
      done: [ids[0], ids[2], ids[4]],
      failed: [
        { id: ids[1], code: 'failed' },
        { id: ids[3], code: 'outcome_unknown' },
      ],
    })
    const keys = Object.fromEntries(server.closes.splice(0))
    server.faults = {}
    expect(await close(ids)).toEqual({ done: ids })
    expect(server.closes.sort()).toEqual([ids[1], ids[3]].map((id) => [id, keys[id]]))
    expect(await show({}, query)).toEqual(expect.not.arrayContaining(ids))
    expect(server.query({ filters, page: 1 }).total).toBe(40)

    if (!isInMemory) {
      server.isDown = true
      expect(await agent.call('show_tasks', { page: 4 })).toMatchObject({
        code: 'failed',
        error: 'The tasks could not be loaded.',
      })
    }
    expect(errors).toEqual([])
  })
}
