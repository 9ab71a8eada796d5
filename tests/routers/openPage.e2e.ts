import { expect } from '@playwright/test'
import { test } from '../../packages/testing/src/playwright/test.js'
import { serveBundle } from '../e2e/serveBundle.js'

const routers = {
  'react-router': 'reactRouter.tsx',
  'TanStack Router': 'tanStackRouter.tsx',
  'vue-router': 'vueRouter.ts',
}
const prefixes = { 'history mode': '', 'hash mode': '/#', 'a base path': '/app' }

for (const [router, entry] of Object.entries(routers)) {
  test.describe(router, () => {
    let site
    test.beforeAll(async () => {
      site = await serveBundle(new URL(`openPage/${entry}`, import.meta.url))
    })
    test.afterAll(() => site.close())

    for (const [mode, prefix] of Object.entries(prefixes)) {
      test(`open_page with ${mode}`, async ({ page, agent }) => {
        await page.addInitScript((mode) => (window.mode = mode), mode)
        await page.goto(`${site.origin}${prefix}/`)
        await agent.waitFor('read_home')

        /** The answer, and the browser's own list at that moment, must both be the new page's. */
        async function open(path, expected, tool) {
          const tools = ['open_page', tool].sort()
          const answer = await agent.call('open_page', { path })
          expect(answer).toEqual({ ...expected, tools })
          expect(agent.listAtLastAnswer().map(({ name }) => name)).toEqual(tools)
          expect(await page.evaluate(() => location.href)).toBe(site.origin + prefix + answer.path)
        }
        const reach = (path, tool) => open(path, { path }, tool)
        const blockedAt = (path) => ({
          ok: false,
          code: 'blocked',
          error: expect.any(String),
          path,
        })

        await test.step('a job across three pages, one of them lazy', async () => {
          await reach('/tickets', 'list_tickets')
          const [{ id }] = await agent.call('list_tickets')
          await reach(`/tickets/${id}`, 'read_ticket')
          const line = await agent.call('read_ticket')
          await reach('/reports', 'add_to_report')
          await agent.call('add_to_report', { line })
          expect(await page.evaluate(() => window.report)).toEqual(['Subject 2'])
        })

        await test.step('a loader slower than 2 s', () => reach('/slow', 'read_slow'))

        await test.step('an index redirect, also from the page that it leads to', async () => {
          await open('/settings', { path: '/settings/profile' }, 'read_profile')
          await open('/settings', { path: '/settings/profile' }, 'read_profile')
        })

        await test.step('a redirect to sign-in', () =>
          open('/admin', blockedAt('/sign-in'), 'read_sign_in'))

        await test.step('a query reaches the router', async () => {
          const answer = await agent.call('open_page', { path: '/tickets?status=open' })
          expect(answer).toEqual({ path: '/tickets', tools: ['list_tickets', 'open_page'] })
          await expect(page).toHaveURL(/\/tickets\?status=open$/)
        })

        await test.step('a blocker, which the person then lifts', async () => {
          await reach('/editor', 'read_editor')
          // An answer that had run out of time would say `loading`.
          await open('/', blockedAt('/editor'), 'read_editor')
          await page.getByRole('button', { name: 'Leave' }).click()
          await agent.waitFor('read_home')
        })
      })
    }
  })
}
