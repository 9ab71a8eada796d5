import { expect } from '@playwright/test'
import { test } from '../../../packages/testing/src/playwright/test.js'
import { serveBundle } from '../../e2e/serveBundle.js'

const PAGE_SIZE = 4
const entries = {
  'TanStack Query in React': 'reactPage.tsx',
  SWR: 'reactPage.tsx',
  'TanStack Query in Vue': 'vuePage.ts',
  'a plain loading ref': 'vuePage.ts',
}

class Server {
  tasks = Array.from({ length: 90 }, (_, id) => ({
    id,
    title: `${['Fix', 'Plan', 'Ship'][id % 3]} ${id}`,
    status: id % 2 ? 'open' : 'closed',
  }))
  isDown = false
  requests = 0

  query({ status, search, page }) {
    const all = this.tasks.filter((task) => task.status === status && task.title.includes(search))
    return { total: all.length, rows: all.slice(page * PAGE_SIZE).slice(0, PAGE_SIZE) }
  }

  /** Its delays vary, so that answers overtake one another. */
  answer(request, response) {
    if (!request.url.startsWith('/api/')) return false
    const params = Object.fromEntries(new URLSearchParams(request.url.split('?')[1]))
    const isDelete = request.method === 'DELETE'
    if (isDelete) this.tasks = this.tasks.filter(({ id }) => id !== Number(params.id))
    const body = JSON.stringify(isDelete ? {} : this.query(params))
    response.statusCode = this.isDown ? 500 : 200
    setTimeout(() => response.end(body), [40, 110, 70][this.requests++ % 3])
    return true
  }
}

for (const [library, entry] of Object.entries(entries)) {
  test.describe(library, () => {
    let site
    let server
    test.beforeAll(async () => {
      const onRequest = (request, response) => server.answer(request, response)
      site = await serveBundle(new URL(entry, import.meta.url), { onRequest })
    })
    test.afterAll(() => site.close())

    async function open(page, pollMs?) {
      server = new Server()
      await page.addInitScript((given) => Object.assign(window, given), { library, pollMs })
      await page.goto(site.origin)
      await expect(page.getByRole('listitem')).toHaveCount(PAGE_SIZE)
    }

    test('100 answers equal the database and the screen', async ({ page, agent }) => {
      await open(page)
      const view = { status: 'open', search: '', page: 0 }
      // After each removal the agent comes back to views whose cached rows are out of date.
      const steps = [
        { status: 'closed' },
        { search: 'Fix' },
        { page: 1 },
        { status: 'open', page: 0 },
        'archive',
        { search: '' },
        { page: 1 },
        { status: 'closed', page: 0 },
        'archive',
        { status: 'open', search: '' },
      ]
      for (let calls = 0; calls < 100; calls++) {
        const step = steps[calls % steps.length]
        const answer =
          step === 'archive'
            ? await agent.call('archive_task', { id: server.query(view).rows[0].id })
            : await agent.call('show_tasks', step)
        if (step !== 'archive') Object.assign(view, step)
        expect(answer, `call ${calls}`).toEqual(server.query(view))
        const shown = await page.getByRole('listitem').allTextContents()
        expect(shown).toEqual(answer.rows.map(({ title }) => title))
      }
      expect(server.tasks).toHaveLength(70)
    })

    test('a server error and being offline each fail, and say so', async ({ page, agent }) => {
      await open(page)
      server.isDown = true
      expect(await agent.call('show_tasks', { status: 'closed' })).toEqual({
        ok: false,
        code: 'failed',
        error: 'The server answered 500.',
      })

      server.isDown = false
      await page.context().setOffline(true)
      expect(await agent.call('show_tasks', { page: 1 })).toMatchObject({
        code: 'failed',
        error: expect.stringContaining('offline'),
      })

      await page.context().setOffline(false)
      const view = { status: 'open', search: '', page: 2 }
      expect(await agent.call('show_tasks', view)).toEqual(server.query(view))
    })

    test('a page that polls does not starve a call', async ({ page, agent }) => {
      await open(page, 10)
      await expect.poll(() => server.requests).toBeGreaterThan(3)
      for (const search of ['Fix', 'Plan', 'Ship']) {
        const view = { status: 'closed', search, page: 0 }
        expect(await agent.call('show_tasks', view)).toEqual(server.query(view))
      }
    })
  })
}
