// Pastes each guide's files into the first guide's app, and follows its "Try it" as an agent.
import { test as base, expect } from '@toolmount/testing/playwright'
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { createLinkedProject, root, run } from '../../scripts/createProject.js'
import { filesOf } from '../../scripts/markdown.js'
import { answerConfirmation } from '../e2e/answerConfirmation.js'
import { serveAsConfigured } from './serveProject.js'

/** What the guides rely on from Vite's templates. */
const templates = {
  react: {
    'index.html': '<div id="root"></div><script type="module" src="/src/main.tsx"></script>',
    'vite.config.ts': `import react from '@vitejs/plugin-react'
      export default { plugins: [react()] }`,
  },
  vue: {
    'index.html': '<div id="app"></div><script type="module" src="/src/main.ts"></script>',
    'vite.config.ts': `import vue from '@vitejs/plugin-vue'
      export default { plugins: [vue()] }`,
  },
}

function paste(folder, guide, framework) {
  const pages = ['first-tool', guide].map((name) => join(root, `docs/guides/${name}.md`))
  const listings = pages.flatMap((page) => filesOf(page, framework))
  const files = {
    'package.json': '{ "type": "module" }',
    ...templates[framework],
    ...Object.fromEntries(listings.map(({ file, code }) => [file, code])),
  }
  for (const [file, code] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true })
    writeFileSync(join(folder, file), code)
  }
}

const test = base.extend({
  framework: ['react', { option: true }],
  /** Opens a guide's app, and gives its folder. */
  async openGuide({ framework, page }, use) {
    const { folder, remove } = createLinkedProject()
    const errors = []
    page.on('pageerror', (error) => errors.push(error.message))
    let server
    await use(async (guide) => {
      paste(folder, guide, framework)
      server = await serveAsConfigured(folder)
      await page.goto(server.url)
      return folder
    })
    // First, since the page may still be fetching the inspector.
    await page.close()
    await server?.close()
    remove()
    expect(errors).toEqual([])
  },
})

const names = async (agent) => (await agent.list()).map(({ name }) => name)

for (const framework of ['react', 'vue']) {
  test.describe(`the guides, in ${framework}`, () => {
    test.use({ framework })

    test('a first tool', async ({ openGuide, agent }) => {
      await openGuide('first-tool')
      expect(await agent.call('add_todo', { text: 'Buy milk' })).toEqual({ ok: true })
      expect(await agent.call('add_todo')).toMatchObject({ issues: [{ path: 'text' }] })
      expect(await agent.call('list_todos')).toEqual({ todos: ['Water the plants', 'Buy milk'] })
    })

    test('a table', async ({ openGuide, agent, page }) => {
      await openGuide('table')
      const { rows } = await agent.call('show_tasks', {
        filters: { status: 'open' },
        sortBy: 'title',
      })
      expect(rows.map(({ id }) => id)).toEqual([3, 1, 2])
      await expect(page.getByRole('row')).toHaveText([/Book/, /Renew/, /Send/])
      await agent.call('open_task', { id: 2 })
      await expect(page.getByText('Send the invoices belongs to')).toBeVisible()
      for (const named of ['Rows (3)', 'Already done (2)']) {
        const answer = agent.call('close_tasks', { ids: [1, 2, 3] })
        await expect(page.getByRole('dialog')).toContainText(named)
        await answerConfirmation(page, 'Confirm')
        expect(await answer).toMatchObject({ done: [1, 2], failed: [{ id: 3, code: 'locked' }] })
      }
      await agent.call('show_tasks', { filters: { search: 'venue' } })
      await expect(page.getByLabel('Search')).toHaveValue('venue')
    })

    test('navigation', async ({ openGuide, agent }) => {
      await openGuide('navigation')
      await expect.poll(() => names(agent)).toEqual(['list_tickets', 'open_page'])
      expect(await agent.call('open_page', { path: '/tickets/2' })).toEqual({
        path: '/tickets/2',
        tools: ['get_ticket', 'open_page'],
      })
      expect(await agent.call('open_page', { path: '/admin' })).toMatchObject({
        code: 'invalid_input',
      })
      expect(await agent.call('get_ticket')).toMatchObject({ id: '2' })
    })

    test('a form', async ({ openGuide, agent, page }) => {
      await openGuide('form')
      const { draft } = await agent.call('edit_user', { role: 'owner' })
      expect(draft).toEqual({ name: 'Ada', role: 'owner' })
      await page.getByLabel('Name').fill('Ada L.')
      expect(await agent.call('edit_user', { name: 'Eve' })).toMatchObject({ code: 'conflict' })

      const { draftId } = await agent.call('edit_user')
      const saving = agent.call('save_user', { draftId })
      await agent.approve()
      expect(await saving).toEqual({ ok: true })
      await expect(page.getByRole('button', { name: 'Ada L. (owner)' })).toBeVisible()

      await page.getByRole('button', { name: 'Grace' }).click()
      await expect(page.getByLabel('Notes')).toHaveValue('')
      const save = page.getByRole('button', { name: 'Save', exact: true })
      await page.getByLabel('Name').fill('')
      await save.click()
      await expect(page.getByRole('alert')).toHaveText('Enter a name.')
      await page.getByLabel('Name').fill('Grace H.')
      await save.click()
      await expect(page.getByRole('button', { name: 'Grace H. (owner)' })).toBeVisible()
    })

    test('an action that needs approval', async ({ openGuide, agent }) => {
      await openGuide('approval')
      async function refund(amount, answer) {
        const result = agent.call('refund_order', { amount })
        const { retry } = await agent.confirmation()
        await agent[answer]()
        return { retry, ...(await result) }
      }
      expect(await refund(10, 'decline')).toMatchObject({ code: 'declined' })
      expect(await refund(10, 'approve')).toEqual({ refunded: 10 })
      expect(await agent.call('refund_order', { amount: 500 })).toMatchObject({ code: 'forbidden' })
      expect(await refund(13, 'approve')).toMatchObject({ code: 'outcome_unknown' })
      expect(await refund(13, 'approve')).toEqual({ retry: true, refunded: 23 })
    })

    test('your own assistant', async ({ openGuide, page }) => {
      await openGuide('assistant')
      async function send(text) {
        await page.getByLabel('Message').fill(text)
        await page.getByRole('button', { name: 'Send' }).click()
      }
      await send('Buy milk')
      await expect(page.getByText('To do: Buy milk')).toBeVisible()
      await send('clear')
      await page.getByRole('button', { name: 'Cancel' }).click()
      await expect(page.getByText('"declined"')).toBeVisible()
      await send('clear')
      await page.getByRole('button', { name: 'Confirm' }).click()
      await expect(page.getByText('To do: nothing')).toBeVisible()
    })

    test('the example for coding agents', async ({ openGuide, agent, page }) => {
      await openGuide('../skill')
      const { rows } = await agent.call('show_users', { filters: { search: 'Gr' } })
      expect(rows).toEqual([{ id: 2, name: 'Grace' }])
      await agent.call('open_user', { id: 2 })
      const { draftId } = await agent.call('edit_user', { name: 'Grace H.' })
      const saving = agent.call('save_user', { draftId })
      await agent.approve()
      expect(await saving).toEqual({ ok: true })
      await expect(page.getByRole('button', { name: 'Grace H.' })).toBeVisible()

      const posted = page.waitForEvent('console', (line) => line.text().includes('/invitations'))
      const inviting = agent.call('invite_user')
      await agent.approve()
      expect(await inviting).toEqual({ ok: true })
      await posted
    })

    test('testing', async ({ openGuide }) => {
      const folder = await openGuide('testing')
      const vitest = join(root, 'node_modules/vitest/vitest.mjs')
      const report = await run(folder, process.execPath, vitest, 'run', '--reporter=tap-flat')
      expect(report.match(/^ok /gm)).toHaveLength(3)
    })

    test('going live', async ({ openGuide, agent, page }) => {
      await openGuide('going-live')
      expect(await names(agent)).toEqual([])
      await page.getByRole('button', { name: 'Sign in' }).click()
      expect(await agent.call('get_account')).toEqual({ userId: 'ada' })
      await page.getByLabel('Allow agents').uncheck()
      await expect.poll(() => names(agent)).toEqual([])
    })
  })
}
