import AxeBuilder from '@axe-core/playwright'
import { expect, test } from '@playwright/test'
import { serveBundle } from '../../../tests/e2e/serveBundle.js'

const LETTER = `Dear Maya, thank you for telling us about the lamp. ${'We have looked at the photographs that you sent. '.repeat(12)}We will not refund the order. ${'Please keep the box until you hear from us again. '.repeat(12)}Kind regards, Sam`
const TAGS = Array.from({ length: 40 }, (_, at) => `tag-${at}`)

const role = { field: 'role', label: 'Role', from: 'viewer', to: 'owner' }
const mixed = [
  role,
  { field: 'phone', label: 'Phone', from: '+46 70 123 45 67', to: '' },
  { field: 'start', label: 'Start', from: '', to: '2031-12-31' },
  { field: 'password', label: 'Password' },
  { field: 'reply', label: 'Reply', from: LETTER, to: LETTER.replace('will not', 'will now') },
  {
    field: 'tags',
    label: 'Tags',
    from: TAGS.join('\n'),
    to: TAGS.toSpliced(20, 1, 'urgent').join('\n'),
  },
]
const forty = TAGS.map((field, at) => ({
  field,
  label: `Price ${at + 1}`,
  from: `${at}`,
  to: `${at * 3 + 1}`,
}))

let server

test.beforeAll(async () => {
  server = await serveBundle(new URL('dialog.page.tsx', import.meta.url), { main: '<h1>Shop</h1>' })
})
test.afterAll(() => server.close())
test.beforeEach(({ page }) => page.goto(server.origin))

const dialog = (page) => page.locator('toolmount-confirm dialog')
const rows = (page) => dialog(page).locator('[part=change]')

async function ask(page, request, options?) {
  await page.evaluate((args) => fixture.ask(...args), [request, options])
  await expect(dialog(page)).not.toHaveAttribute('data-opening')
}

test('shows before and after, and of a long text or list the part that differs', async ({
  page,
}) => {
  await ask(page, { changes: mixed })
  await expect(rows(page)).toHaveText([
    'RoleBefore viewerAfter owner',
    'PhoneBefore +46 70 123 45 67After Empty',
    'StartAfter 2031-12-31',
    'PasswordChanged, not shown',
    /^ReplyBefore … photographs that you sent. We will not refund the order. Please keep the …After … .* now /,
    'TagsBefore … tag-19 tag-20 tag-21 …After … tag-19 urgent tag-21 …',
  ])
  await expect(dialog(page).locator('del')).toHaveText(['viewer', /^\+46/, 'not', 'tag-20'])
  await expect(dialog(page).locator('ins')).toHaveText(['owner', '2031-12-31', 'now', 'urgent'])
  await expect(dialog(page)).toHaveAccessibleDescription(/Role Before viewer After owner/)
})

test('a new value that the details have under its label is not shown twice', async ({ page }) => {
  const changes = [
    { field: 'amount', label: 'Amount', from: '', to: '12.5' },
    { field: 'order', label: 'Order', from: 'A-1', to: 'A-1042' },
    { field: 'fee', label: 'Fee', from: '', to: '12.5' },
  ]
  await ask(page, { changes })
  await expect(rows(page).locator('dt')).toHaveText(['Order', 'Fee'])
})

for (const [detail, to, count] of [
  ['€35.00', '35', 0],
  ['35.50 €', '35.5', 0],
  ['€50', '5', 1],
  ['€35.50', '35', 1],
  ['Not approved', 'approved', 1],
]) {
  test(`a new "${to}" beside the detail "${detail}" makes ${count} rows`, async ({ page }) => {
    const changes = [{ field: 'amount', label: 'Amount', from: '', to }]
    await ask(page, { details: { Amount: detail }, changes })
    await expect(rows(page)).toHaveCount(count)
  })
}

test('values stay text, and a hidden character in one is spelled out', async ({ page }) => {
  const markup = '<img src=x onerror="fixture.answer = true">'
  await ask(page, {
    changes: [{ field: 'a', label: markup, from: markup, to: `${markup}\u202e` }],
    input: { markup },
  })
  await expect(dialog(page).locator('img')).toHaveCount(0)
  await expect(dialog(page).locator('ins')).toHaveText(`${markup}[U+202E]`)
})

test("the agent's input is folded, and opens by keyboard without answering", async ({ page }) => {
  await ask(page, { input: { amount: 12.5 } })
  await expect(dialog(page).locator('pre')).toBeHidden()
  await page.keyboard.press('Shift+Tab')
  await page.keyboard.press('Enter')
  await expect(dialog(page).locator('pre')).toHaveText('{ "amount": 12.5 }', { useInnerText: true })
  expect(await page.evaluate(() => fixture.answer)).toBe('open')
})

test('its words can be changed', async ({ page }) => {
  const words = {
    changesLabel: 'Ä',
    beforeLabel: 'V',
    afterLabel: 'N',
    emptyLabel: 'L',
    hiddenLabel: 'G',
    inputLabel: 'E',
  }
  await ask(page, { changes: [mixed[1], mixed[3]], input: { a: 1 } }, words)
  await expect(dialog(page).locator('[part=changes]')).toHaveText(
    'Ä2PhoneV +46 70 123 45 67N LPasswordG',
  )
  await expect(dialog(page).locator('summary')).toHaveText('E')
})

test('two unrelated texts of a megabyte are shown whole @full', async ({ page }) => {
  const [from, to] = ['a 😀 ', 'b 🙂 '].map((word) => `${word.repeat(150_000)}end`)
  await ask(page, { changes: [{ field: 'a', label: 'A', from, to }] })
  expect(await dialog(page).locator('ins').textContent()).toBe(to)
})

for (const [name, changes, viewport, colorScheme, dir] of [
  ['one change', [role], { width: 1024, height: 768 }, 'light', 'ltr'],
  ['each kind on a phone in the dark', mixed, { width: 390, height: 720 }, 'dark', 'ltr'],
  ['each kind, right to left @full', mixed, { width: 1024, height: 900 }, 'light', 'rtl'],
  ['forty changes on a phone @full', forty, { width: 390, height: 720 }, 'light', 'ltr'],
]) {
  test(`fits, keeps its buttons in view and passes axe: ${name}`, async ({ page }, info) => {
    await page.setViewportSize(viewport)
    await page.emulateMedia({ colorScheme })
    await page.evaluate((dir) => (document.dir = dir), dir)
    await ask(page, { title: 'Save this user?', details: { User: 'Maya Lindqvist' }, changes })
    await page.screenshot({ path: info.outputPath('dialog.png') })
    await expect(rows(page)).toHaveCount(changes.length)
    await expect(dialog(page).getByRole('button', { name: 'Confirm' })).toBeInViewport({ ratio: 1 })
    const content = dialog(page).locator('[part=content]')
    expect(await content.evaluate((node) => node.scrollWidth - node.clientWidth)).toBe(0)
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([])
  })
}
