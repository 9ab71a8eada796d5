import { expect } from '@playwright/test'
import { test } from './inspector.js'

const namesIn = (ui, group) => ui.list(group).locator('code')

test('starts closed in an open shadow root, opens on the tool list, and can be removed', async ({
  page,
  ui,
}) => {
  await page.evaluate(() => fixture.showShop())
  expect(await ui.root.evaluate((host) => host.shadowRoot.mode)).toBe('open')
  await expect(ui.root.getByRole('button')).toHaveText(['Toolmount'])
  await ui.open()
  await expect(namesIn(ui, 'Read')).toHaveText(['get_page_context', 'search_orders'])

  await page.evaluate(() => unmount())
  await expect(ui.root).toHaveCount(0)
  expect(
    await page.evaluate(() => [document.adoptedStyleSheets.length, fixture.hosts.size]),
  ).toEqual([0, 1])
})

test('groups the live tools by effect, follows the page, and filters', async ({ page, ui }) => {
  await ui.open()
  await expect(ui.root).toContainText('No tools are declared')
  await page.evaluate(() => {
    fixture.add('look')
    fixture.add('hinted', { effect: undefined, annotations: { readOnlyHint: true } })
    fixture.add('plain', { effect: undefined })
    fixture.add('pay', { effect: 'commit', confirm: () => 'Pay?', description: 'Settle the bill.' })
  })
  await expect(namesIn(ui, 'Read')).toHaveText(['hinted', 'look'])
  await expect(namesIn(ui, 'Draft')).toHaveText(['plain'])
  await expect(namesIn(ui, 'Commit')).toHaveText(['pay'])
  await page.evaluate(() => fixture.remove('look'))
  await expect(namesIn(ui, 'Read')).toHaveText(['hinted'])
  await ui.root.getByLabel('Filter tools').fill(' BILL ')
  await expect(ui.root.locator('.row code')).toHaveText(['pay'])
})

test('says why a declared tool is not listed', async ({ page, ui }) => {
  await page.evaluate(() => {
    fixture.add('admin', { route: ['/admin/*', '/staff'] })
    fixture.add('off', { enabled: false })
    fixture.add('twin')
    fixture.add('twin')
    fixture.add('unconfirmed', { effect: 'commit' })
    fixture.add('unconvertible', { inputSchema: { type: 'string' } })
    for (const title of ['One', 'Two'])
      fixture.add('pay', { effect: 'commit', confirm: () => title })
  })
  await ui.open()
  await expect(ui.list('Not listed').getByRole('button')).toHaveText([
    /^adminroute.*\/admin\/\* or \/staff; the location is \/\./,
    /^offdisabled/,
    /^payerror.*cannot share its name/,
    /^payerror.*cannot share its name/,
    /^twinshadowed/,
    /^unconfirmederror.*needs `confirm`/,
    /^unconvertibleerror.*must be an object/,
  ])
  await page.evaluate(() => history.pushState(null, '', '/staff'))
  await expect(namesIn(ui, 'Read')).toHaveText(['admin', 'twin'])
})

test('says that a tool is hidden, or covered by a modal, for as long as it is', async ({
  page,
  ui,
}) => {
  await page.evaluate(() => {
    fixture.add('look', { element: document.querySelector('h1') })
    fixture.add('sort', { effect: 'draft' })
  })
  await ui.open()
  await expect(namesIn(ui, 'Read')).toHaveText(['look'])
  await page.evaluate(() => {
    document.querySelector('h1').hidden = true
    window.closeModal = fixture.showModal()
  })
  await expect(ui.list('Not listed').getByRole('button')).toHaveText([
    /^lookhiddenIts element is not displayed/,
    /^sortcovered.*modal scope is open/,
  ])
  await expect(namesIn(ui, 'Draft')).toHaveText(['rename_order'])
  await ui.row('sort').click()
  await expect(ui.root).toContainText('Not listed. A modal scope is open above it.')

  await page.evaluate(() => {
    Object.assign(document.querySelector('h1'), { hidden: false, inert: true })
    closeModal()
  })
  await ui.button('All tools').click()
  await expect(ui.row('look')).toContainText('a part of the page that is inert')
  await page.evaluate(() => (document.querySelector('h1').inert = false))
  await expect(namesIn(ui, 'Read')).toHaveText(['look'])
  await expect(namesIn(ui, 'Draft')).toHaveText(['sort'])
})

test('remembers only the latest 200 tools that have left', async ({ page, ui }) => {
  await page.evaluate(async () => {
    const names = Array.from({ length: 250 }, (_, n) => `row_${100 + n}`)
    for (const name of names) fixture.add(name)
    await fixture.frames()
    names.forEach(fixture.remove)
    await fixture.frames()
  })
  await ui.open()
  await expect(ui.root).toContainText('Seen earlier (200)')
  await expect(namesIn(ui, 'Seen earlier').first()).toHaveText('row_150')
})

test('marks a tool that the browser refused', async ({ page, ui }) => {
  await page.evaluate(async () => {
    await document.modelContext.registerTool({ name: 'taken', description: 'First.', execute() {} })
    fixture.add('taken')
  })
  await ui.open()
  await expect(ui.row('taken')).toContainText('refused')
})

test('shows the schema that the browser gives an agent', async ({ page, ui }) => {
  await page.evaluate(() => fixture.showShop())
  await ui.openTool('search_orders')
  const shown = await ui.json('As the agent sees it')
  const tools = await page.evaluate(async () =>
    (await document.modelContext.getTools()).map(({ name, description, inputSchema }) => ({
      name,
      description,
      inputSchema,
    })),
  )
  expect(shown).toMatchObject(tools.find(({ name }) => name === 'search_orders'))
  expect(shown.inputSchema.required).toEqual(['query'])
})

test('with a registry, shows only its tools and calls, and the page context', async ({
  page,
  ui,
}) => {
  await page.evaluate(async () => {
    unmount()
    fixture.mountDevtools({ registry: fixture.registry })
    fixture.showShop()
    fixture.add('mine')
    for (const name of ['search_orders', 'mine', 'get_page_context']) await fixture.call(name)
  })
  await ui.open()
  await expect(ui.root.locator('.row code')).toHaveText(['get_page_context', 'mine'])
  await ui.tab('Calls')
  await expect(namesIn(ui, 'Timeline')).toHaveText(['get_page_context', 'mine'])
})

test('shows lint findings for the page and on each tool, until they are mended', async ({
  page,
  ui,
}) => {
  await page.evaluate(() => {
    const inputSchema = { type: 'object', properties: { id: { type: 'string' } } }
    fixture.add('delete_order', { inputSchema })
  })
  await ui.openTool('delete_order')
  await expect(ui.list('Lint findings').getByRole('listitem')).toHaveCount(2)
  await ui.tab('Checks')
  await expect(ui.list('Lint findings')).toContainText(/delete_order.*read/s)
  await page.evaluate(() => fixture.remove('delete_order'))
  await expect(ui.root).toContainText('No findings')
  await expect(ui.root).toContainText('WebMCP is available')
})
