import userEvent from '@testing-library/user-event'
import { cleanup, render, screen } from '@testing-library/vue'
import { createTestAgent, lintTools } from '@toolmount/testing'
import { createRegistry } from '@toolmount/vue'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { openTestApi } from '../../api/test/openTestApi.js'
import { createPlugins } from '../src/createPlugins.js'
import AppShell from '../src/shell/AppShell.vue'
import { booking, collection, nextWeek, savedBookings, savedOrders } from './person.js'

afterEach(() => {
  cleanup()
  sessionStorage.clear()
  vi.unstubAllGlobals()
})

/** The whole app, talking to the real API in memory. */
async function openBistro() {
  const api = await openTestApi()
  vi.stubGlobal('fetch', api.visitor('bistro').fetch)
  vi.stubGlobal('scrollTo', () => {})
  vi.stubGlobal('matchMedia', () => ({ matches: true }))
  Element.prototype.scrollIntoView = () => {}
  history.replaceState(null, '', '/')
  const registry = createRegistry()
  const agent = createTestAgent({ registry })
  onTestFinished(() => agent.dispose())
  render(AppShell, { global: { plugins: createPlugins(registry) } })
  await screen.findByText('Ratatouille')
  return { api, agent }
}

const items = [{ productId: 'hake', quantity: 2 }]

test.each([
  ['/', 'search_products'],
  ['/book', 'book_table'],
  ['/visits', 'list_visits'],
])('the tools of the %s page lint clean', async (path, ownTool) => {
  const { agent } = await openBistro()
  await agent.call('open_page', { path })
  const tools = await agent.list()
  expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining([ownTool, 'place_order']))
  expect(lintTools(tools)).toEqual([])
})

test.each([
  [{ query: 'CREME brulees' }, ['Crème brûlée']],
  [{ query: 'vegetarian', category: 'Mains' }, ['Mushroom risotto', 'Ratatouille']],
  [{ query: '', maxPrice: '4', minPrice: null }, ['House lemonade', 'Filter coffee']],
  [{ query: 'soup and a coffee' }, ['French onion soup', 'Filter coffee']],
  [{ query: 'vegan steak' }, []],
  [{ query: 'pizza and' }, []],
])('search_products(%j) answers with what it shows', async (filters, names) => {
  const { agent } = await openBistro()
  const { rows } = await agent.call('search_products', { filters })
  expect(rows.map(({ name }) => name)).toEqual(names)
  expect([...document.querySelectorAll('main h3')].map((h3) => h3.textContent)).toEqual(names)
})

test.each([
  [{ items: [{ productId: 'oysters' }] }, { message: 'Six oysters is sold out.' }],
  [{ items: [{ productId: 'pizza' }] }, { path: 'items.0.productId' }],
  [{ items: [{ productId: 'steak' }] }, { candidates: [{ id: 'steak-frites' }] }],
  [{ pickup: '2020-01-01 19:30' }, { path: 'pickup' }],
])('prepare_order refuses %j', async (patch, issue) => {
  const { agent } = await openBistro()
  expect(await agent.call('prepare_order', patch)).toMatchObject({
    code: 'invalid_input',
    issues: [issue],
  })
})

test("the agent does not overwrite the person's basket, and orders what they approve", async () => {
  const { agent, api } = await openBistro()
  await userEvent.click(screen.getByRole('button', { name: 'Add Filter coffee' }))
  const conflict = await agent.call('prepare_order', { items })
  expect(conflict).toMatchObject({ code: 'conflict', draft: { items: [{ productId: 'coffee' }] } })

  const { draftId } = await agent.call('prepare_order', {
    items: [...conflict.draft.items, ...items],
    ...collection,
  })
  const placing = agent.call('place_order', { draftId })
  expect((await agent.confirmation()).details).toMatchObject({
    Dishes: '1 × Filter coffee\n2 × Pan-fried hake',
    'Pay at the counter': '€45.20',
  })
  await agent.approve()
  expect(await placing).toEqual({ orderId: 1, total: '€45.20' })
  expect(await savedOrders(api)).toEqual([{ total_cents: 45_20, note: '' }])

  await agent.call('open_page', { path: '/visits' })
  expect(await agent.call('list_visits')).toMatchObject({ orders: [{ id: 1 }], bookings: [] })
})

test('find_tables says what is ambiguous, and offers other times when none fits', async () => {
  const { agent } = await openBistro()
  await agent.call('open_page', { path: '/book' })
  const find = (timeRange) => agent.call('find_tables', { date: nextWeek, guests: 2, timeRange })
  expect(await find('7-9')).toMatchObject({
    code: 'invalid_input',
    error: '"7-9" could mean 07:00-09:00 or 19:00-21:00. Add am or pm.',
  })
  expect(await find('7-9am')).toMatchObject({
    times: [],
    otherTimesThatDay: expect.arrayContaining(['11:00']),
  })
})

test("book_table respects the person's typing, and only the person books", async () => {
  const { agent, api } = await openBistro()
  await agent.call('open_page', { path: '/book' })
  await userEvent.type(screen.getByLabelText('Name'), 'Ada')
  expect(await agent.call('book_table', booking)).toMatchObject({ code: 'conflict' })
  expect(await agent.call('book_table', { ...booking, name: 'Ada' })).toMatchObject({
    status: 'awaiting_person',
  })
  expect(await savedBookings(api)).toEqual([])

  await userEvent.click(screen.getByRole('button', { name: 'Book table' }))
  await screen.findByText(/Booked\./)
  expect(await savedBookings(api)).toEqual([{ ...booking, name: 'Ada' }])
})

test("the person's own order is not listed as the agent's", async () => {
  const { agent } = await openBistro()
  await userEvent.click(screen.getByRole('button', { name: 'Add Filter coffee' }))
  await userEvent.type(screen.getByLabelText('Name for the order'), collection.name)
  await userEvent.selectOptions(screen.getByLabelText('Collect at'), collection.pickup)
  await userEvent.click(screen.getByRole('button', { name: 'Place order' }))
  await screen.findByText(/Order 1 is with the kitchen/)
  await agent.call('open_page', { path: '/visits' })
  const calls = await screen.findByRole('list', { name: 'What it did', hidden: true })
  expect([...calls.querySelectorAll('code')].map((name) => name.textContent)).toEqual(['open_page'])
})
