// The built site, under a base path, in a browser that has no WebMCP.
// Build it first, with `npm run --prefix site build:test`.
import { AxeBuilder } from '@axe-core/playwright'
import { test as base, expect, type Page } from '@playwright/test'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join, posix } from 'node:path'
import { preview } from 'vite'
import { launchOptions } from '../../scripts/browser.js'
import { root } from '../../scripts/createProject.js'
import { freePort } from '../../tests/e2e/freePort.js'

const BASE = '/some/where/'
const built = join(root, 'site/.vitepress/cache/tested')

const test = base.extend({
  siteUrl: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from the pattern.
    async ({}, use) => {
      const server = await preview({
        configFile: false,
        appType: 'mpa',
        base: BASE,
        build: { outDir: built },
        preview: { port: await freePort() },
      })
      await use(server.resolvedUrls.local[0])
      await server.close()
    },
    { scope: 'worker' },
  ],
  baseURL: ({ siteUrl }, use) => use(siteUrl),
  async page({ page, siteUrl }, use) {
    const faults = []
    page.on('pageerror', (error) => faults.push(error.message))
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()))
    page.on('request', (request) => request.url().startsWith(siteUrl) || faults.push(request.url()))
    await use(page)
    expect(faults).toEqual([])
  },
})
test.use({ launchOptions: launchOptions({ webmcp: false }) })

const button = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true })
const rows = (page: Page) => page.getByRole('table', { name: 'Tickets' }).locator('tbody tr')

/** WCAG's rules. VitePress's theme does not keep axe's further advice on landmarks. */
async function expectAccessible(page: Page) {
  const axe = new AxeBuilder({ page }).withTags(['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'])
  const { violations } = await axe.analyze()
  expect
    .soft(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)))
    .toEqual([])
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true)
}

async function draftTicket(page: Page) {
  await page.goto('./')
  await button(page, /^1\./).click()
  await expect(rows(page)).toHaveCount(3)
  await button(page, /^2\./).click()
  await expect(button(page, /^Undo/)).toHaveCount(3)
  await expect(button(page, /^3\./)).toBeEnabled()
  await expect(rows(page).first()).toBeInViewport()
}

test('the script filters, drafts and asks, and the visitor corrects, undoes and approves', async ({
  page,
}) => {
  await draftTicket(page)
  expect(await page.evaluate(() => 'modelContext' in document)).toBe(false)
  await expect(page.getByText('The agent here is a script')).toBeVisible()
  await expect(page.locator('toolmount-devtools').getByText('edit_ticket')).toBeVisible()

  await button(page, 'Undo Priority').click()
  await page.getByLabel('Note', { exact: true }).fill('Call her first.')
  await expect(button(page, /^Undo/)).toHaveCount(1)

  await button(page, /^3\./).click()
  await button(page, 'Cancel').click()
  await expect(page.getByRole('log')).toContainText('declined')
  await expect(rows(page).first()).toContainText('Nobody')

  await button(page, /^3\./).click()
  const dialog = page.locator('toolmount-confirm')
  for (const text of ['Grace Hopper', 'Call her first.']) await expect(dialog).toContainText(text)
  await button(page, 'Confirm').click()
  await expect(rows(page).first().getByRole('cell')).toHaveText([
    'Invoice charged twice',
    'open',
    'normal',
    'Grace Hopper',
  ])

  await button(page, /^4\./).click()
  await expect(dialog).toContainText('Fwd: double invoice')
  await button(page, 'Confirm').click()
  await expect(rows(page)).toHaveCount(1)
  await button(page, 'Start again').click()
  await expect(rows(page)).toHaveCount(5)
  await button(page, /^1\./).click()
  await expect(rows(page)).toHaveCount(3)

  await page.getByRole('link', { name: 'Write a first tool' }).click()
  await expect(page.locator('toolmount-devtools')).toHaveCount(0)
})

test('the switch shows one framework, is remembered, and follows a link', async ({ page }) => {
  const shown = page.getByRole('heading', { name: /^In (React|Vue)/ })
  const listing = (file: string) => page.locator('pre', { hasText: file })
  await page.goto('guides/form.html')
  await expect(button(page, 'React')).toHaveAttribute('aria-pressed', 'true')
  await expect(shown).toHaveText([/In React/])
  await expect(listing('src/AgentMark.vue')).toBeHidden()

  await button(page, 'Vue').click()
  await page.reload()
  await expect(shown).toHaveText([/In Vue/])
  await expect(listing('src/AgentMark.vue')).toBeVisible()
  await expect(listing('src/AgentMark.tsx')).toBeHidden()
  await expect(listing('function ProfileForm')).toBeVisible()

  await page.goto('guides/table.html#in-react')
  await expect(shown).toHaveText([/In React/])
  await expect(shown).toBeInViewport()
})

test('search finds a page', async ({ page }) => {
  await page.goto('guides/form.html')
  await expect(button(page, 'React')).toHaveAttribute('aria-pressed', 'true')
  await button(page, 'Search').click()
  await page.getByRole('searchbox').fill('idempotency key')
  await page.locator('.VPLocalSearchBox a[href*="reference/retries"]').first().click()
  await expect(page.getByRole('heading', { level: 1 })).toContainText('Retries')
})

test('every link and anchor leads somewhere, and llms.txt and the sidebar name every page', () => {
  const read = (file: string) => readFileSync(join(built, file), 'utf8')
  const files = readdirSync(built, { recursive: true })
  const broken = files
    .filter((file) => file.endsWith('.html'))
    .flatMap((file) =>
      [...read(file).matchAll(/<a [^>]*href="(?!http)([^"]+)"/g)].flatMap(([, href]) => {
        const { pathname, hash } = new URL(href, `http://localhost${BASE}${file}`)
        const target = posix.relative(BASE, pathname.replace(/\/$/, '/index.html'))
        const holds =
          existsSync(join(built, target)) &&
          (!hash || file === '404.html' || read(target).includes(`id="${hash.slice(1)}"`))
        return holds ? [] : `${file}: ${href}`
      }),
    )
  expect(broken).toEqual([])

  const pages = files.filter((file) => file.endsWith('.md') && file !== 'README.md')
  const listed = [...read('llms.txt').matchAll(/\]\((.*?)\)/g)].map(([, page]) => page)
  expect(listed.toSorted()).toEqual(pages.toSorted())
  expect(pages).toContain('guides/form.md')
  for (const page of pages) {
    expect(read('install.html')).toContain(`href="${BASE}${page.replace(/md$/, 'html')}"`)
  }
})

const SCREENS = { desktop: { width: 1440, height: 960 }, phone: { width: 375, height: 740 } }
for (const [screen, viewport] of Object.entries(SCREENS)) {
  for (const colorScheme of ['light', 'dark'] as const) {
    test(`${screen}, ${colorScheme}: the pages fit and pass axe`, async ({ page }, info) => {
      async function check(name: string) {
        await page.screenshot({ path: info.outputPath(`${name}.png`) })
        await expectAccessible(page)
      }
      await page.setViewportSize(viewport)
      await page.emulateMedia({ colorScheme })
      await draftTicket(page)
      await check('example')
      await page.goto('guides/first-tool.html')
      await check('guide')
      await page.goto('architecture.html')
      const diagram = page.getByRole('img', { name: 'A diagram' }).first()
      await diagram.scrollIntoViewIfNeeded()
      expect(await diagram.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0)
      await check('diagram')
    })
  }
}
