import { expect } from '@playwright/test'
import { answerConfirmation } from '../../../tests/e2e/answerConfirmation.js'
import { test } from './inspector.js'

test('calls a tool from a form made from its schema', async ({ page, ui }) => {
  await page.evaluate(() => {
    const { z } = fixture
    const inputSchema = z.object({
      zip: z.string(),
      'first name': z.string().nullable(),
      price: z.number(),
      gift: z.boolean(),
      size: z.enum(['1', '2']),
      note: z.string().optional(),
      address: z.object({ city: z.string(), lines: z.array(z.string()) }).optional(),
      items: z.array(z.object({ dish: z.string() })),
      extras: z.record(z.string(), z.number()),
    })
    fixture.add('order', { inputSchema })
  })
  await ui.openTool('order')
  await ui.field('zip').fill('10115')
  await ui.field('first name').fill('Maya')
  await ui.field('price').fill(' 1.5 ')
  await ui.field('gift').selectOption('false')
  await ui.field('size').selectOption({ index: 2 })
  await ui.field('extras').fill('{"cheese": 2}')
  for (const [index, dish] of ['soup', 'fish', 'tart'].entries()) {
    await ui.button('Add to items').click()
    await ui.field('dish').nth(index).fill(dish)
  }
  await ui.button('Remove items.1').click()
  await ui.field('zip').press('Enter')
  expect(await ui.json('Result')).toEqual({
    zip: '10115',
    'first name': 'Maya',
    price: 1.5,
    gift: false,
    size: '2',
    items: [{ dish: 'soup' }, { dish: 'tart' }],
    extras: { cheese: 2 },
  })

  await ui.field('price').fill('1,5')
  await ui.button('Call').click()
  await expect(ui.value('Result')).toContainText(/invalid_input.*"path": "price"/s)
})

test('calls from JSON, which starts from the form, and sends nothing that is not JSON', async ({
  page,
  ui,
}) => {
  await page.evaluate(() => fixture.showShop())
  await ui.openTool('search_orders')
  await ui.field('query').fill('lamp')
  await ui.button('JSON').click()
  const json = ui.root.getByLabel('Arguments as JSON')
  expect(JSON.parse(await json.inputValue())).toEqual({ query: 'lamp' })
  await json.fill('{"query": ')
  await ui.button('Call').click()
  await expect(ui.root.getByRole('status')).toContainText('not JSON')
  await ui.button('Form').click()
  await expect(ui.field('query')).toHaveValue('lamp')
  await ui.button('JSON').click()
  await expect(json).toHaveValue('{"query": ')
  await json.fill('{"query": "desk", "limit": 2}')
  await ui.button('Call').click()
  expect(await ui.json('Result')).toMatchObject({ query: 'desk', limit: 2 })
  await ui.tab('Calls')
  await expect(ui.metric('Calls')).toHaveText('1')
})

test('a union of objects gets one form, and a schema with slips still gets a form', async ({
  page,
  ui,
}) => {
  await page.evaluate(() => {
    const { z } = fixture
    fixture.add('either', {
      inputSchema: z.union([z.object({ a: z.number() }), z.object({ b: z.number() })]),
    })
    const properties = { a: { type: 'string', enum: 'x' }, b: true, c: { anyOf: {} }, d: null }
    fixture.add('sloppy', { inputSchema: { type: 'object', properties, required: true } })
  })
  await ui.openTool('either')
  await ui.field('b').fill('1')
  await ui.button('Call').click()
  expect(await ui.json('Result')).toEqual({ b: 1 })
  await ui.button('All tools').click()
  await ui.row('sloppy').click()
  await expect(ui.root.getByRole('textbox')).toHaveCount(4)
})

test('shows progress, and cancels its own call or an agent’s', async ({ page, ui }) => {
  await page.evaluate(() => {
    window.signals = []
    fixture.add('slow', {
      execute(_, { signal, progress }) {
        signals.push(signal)
        progress('Halfway there')
        return new Promise(() => {})
      },
    })
  })
  await ui.openTool('slow')
  await ui.button('Call').dblclick()
  await expect(ui.root.getByRole('status')).toHaveText('Halfway there')
  await ui.button('Close inspector').click()
  await ui.open()
  await ui.button('Cancel call').click()
  expect(await ui.json('Result')).toMatchObject({ code: 'cancelled' })

  await ui.tab('Calls')
  const answer = page.evaluate(async () => {
    const [tool] = await document.modelContext.getTools()
    return JSON.parse(await document.modelContext.executeTool(tool, {}))
  })
  await expect(ui.list('In progress')).toContainText('Halfway there')
  await ui.button('Cancel slow').click()
  expect(await answer).toMatchObject({ code: 'cancelled' })
  expect(await page.evaluate(() => signals.map((signal) => signal.aborted))).toEqual([true, true])
})

test('a commit still asks the person, and removing the inspector withdraws the request', async ({
  page,
  ui,
}) => {
  await page.evaluate(() =>
    fixture.add('pay', {
      effect: 'commit',
      confirm: () => 'Pay?',
      execute: () => fixture.sent.push(1),
    }),
  )
  await ui.openTool('pay')
  await ui.button('Call').click()
  await answerConfirmation(page, 'Cancel')
  expect(await ui.json('Result')).toMatchObject({ code: 'declined' })
  await expect(ui.button('Call')).toBeFocused()
  await ui.button('Call').click()
  await expect(page.locator('dialog[open]')).toBeVisible()
  await page.evaluate(() => unmount())
  await expect(page.locator('dialog[open]')).toHaveCount(0)
  expect(await page.evaluate(() => fixture.sent)).toEqual([])
})

test('keeps what was typed, the focus and the caret while the tool leaves and returns changed', async ({
  page,
  ui,
}) => {
  const declare = (fields) =>
    page.evaluate(
      (properties) => fixture.add('note', { inputSchema: { type: 'object', properties } }),
      fields,
    )
  await declare({ text: { type: 'string' }, tone: { enum: ['warm', 'curt'] } })
  await ui.openTool('note')
  await ui.field('tone').selectOption('curt')
  await ui.field('text').fill('Dear Maya')
  await page.keyboard.press('Home')

  await page.evaluate(() => fixture.remove('note'))
  await expect(ui.root).toContainText('Not listed.')
  await expect(ui.button('Call')).toBeDisabled()
  await page.keyboard.type('1 ')
  await declare({ to: { type: 'string' }, text: { type: 'string' }, tone: { enum: ['warm'] } })
  await expect(ui.field('to')).toBeVisible()
  await page.keyboard.type('2 ')
  await expect(ui.field('text')).toHaveValue('1 2 Dear Maya')
  await expect(ui.field('tone')).toHaveValue('curt')

  await ui.button('All tools').click()
  await ui.button('Close inspector').click()
  await ui.openTool('note')
  await expect(ui.field('text')).toHaveValue('1 2 Dear Maya')
  await ui.button('Reset').click()
  await expect(ui.field('text')).toHaveValue('')
})

test('the timeline has calls made while closed, with arguments, repairs, outcome and duration', async ({
  page,
  ui,
}) => {
  await page.evaluate(async () => {
    fixture.showShop()
    fixture.add('locked', { authorize: () => false })
    const input = { query: 'lamp', limit: '3' }
    await fixture.call('search_orders', input)
    input.query = 'changed afterwards'
    await fixture.call('locked')
  })
  await ui.open()
  await ui.tab('Calls')
  await expect(ui.list('Timeline').getByRole('button')).toHaveText([
    /^lockedforbidden\d\d:\d\d:\d\d · [\d,]+ ms · read$/,
    /^search_ordersok.* ms · read · repaired$/,
  ])
  await ui.row('search_orders').click()
  expect(await ui.json('Arguments')).toEqual({ query: 'lamp', limit: '3' })
  expect(await ui.json('Result')).toMatchObject({ limit: 3 })
  await expect(ui.root).toContainText('Repaired: limit')
  await expect(ui.root.locator('dd')).toHaveText(['2', '1', '1', '1', '0', '0', '0'])
  await expect(ui.list('Failures by code')).toHaveText('forbidden × 1')

  await ui.button('Clear').click()
  await expect(ui.metric('Calls')).toHaveText('0')
  await expect(ui.root).toContainText('No calls yet')
})
