import { act, cleanup, render, screen } from '@testing-library/react'
import userEvent from '@testing-library/user-event'
import { createTestAgent, lintTools } from '@toolmount/testing'
import { StrictMode } from 'react'
import { expect, onTestFinished, test, vi } from 'vitest'
import { openTestApi } from '../../api/test/openTestApi.js'
import { createDesk } from '../src/createDesk.js'
import { readAmount } from '../src/refunds/readAmount.js'

// jsdom has no layout to scroll.
window.scrollTo = Element.prototype.scrollIntoView = () => {}

/** The whole desk, talking to the real API in memory, once `text` is on screen. */
async function renderDesk(path: string, text: string) {
  const { db, visitor } = await openTestApi()
  vi.spyOn(globalThis, 'fetch').mockImplementation(visitor('desk').fetch)
  history.replaceState(null, '', path)
  const { app, router, registry } = createDesk()
  const agent = createTestAgent({ registry })
  onTestFinished(() => {
    cleanup()
    router.dispose()
    agent.dispose()
    localStorage.clear()
    sessionStorage.clear()
  })
  render(<StrictMode>{app}</StrictMode>)
  await screen.findByText(text, {}, { timeout: 15_000 })
  return { agent, router, refunds: () => db.all('SELECT amount_cents, reason FROM desk_refunds') }
}

const renderTicket = () => renderDesk('/tickets/1', 'Left to refund')
const refund = { amount: 12.5, reason: 'Zip' }

test.each([
  ['/', '24 matching tickets', ['change_tickets', 'filter_results']],
  [
    '/tickets/1',
    'Left to refund',
    [
      'get_ticket',
      'prepare_refund',
      'send_refund',
      'prepare_reply',
      'send_reply',
      'prepare_ticket_change',
      'save_ticket_change',
    ],
  ],
  [
    '/help',
    'You have sent none.',
    ['create_support_ticket', 'prepare_support_request', 'run_diagnostics'],
  ],
  ['/nowhere', 'Page not found', []],
])('the tools at %s lint clean', async (path, text, ownTools) => {
  const { agent } = await renderDesk(path, text)
  const tools = await agent.list()
  expect(tools.map(({ name }) => name).sort()).toEqual(
    ['get_page_context', 'open_page', 'open_ticket', ...ownTools].sort(),
  )
  expect(lintTools(tools)).toEqual([])
})

test('the form shows euros, the person approves their own edit, and the server gets cents', async () => {
  const { agent, refunds } = await renderTicket()
  const { draftId } = await agent.call('prepare_refund', { amount: '12.5', reason: 'Zip' })
  expect(screen.getByLabelText('Amount in euros').value).toBe('12.5')
  await userEvent.type(screen.getByLabelText('Reason'), ' repair')

  const sending = agent.call('send_refund', { draftId })
  expect((await agent.confirmation()).details).toEqual({
    Order: '1001, Stormline rain jacket',
    Amount: '€12.50',
    Reason: 'Zip repair',
  })
  await agent.approve()
  expect(await sending).toMatchObject({ refundedEuros: 12.5 })
  expect(await refunds()).toEqual([{ amount_cents: 12_50, reason: 'Zip repair' }])
  expect((await agent.call('get_ticket')).order.refundableEuros).toBe(116.5)
})

test('prepare_refund takes one field at a time, and checks it', async () => {
  const { agent } = await renderTicket()
  expect(await agent.call('prepare_refund', { amount: -1 })).toMatchObject({
    code: 'invalid_input',
  })
  expect(await agent.call('prepare_refund', { amount: 5 })).toMatchObject({
    draft: { amount: 5 },
    issues: [{ path: 'reason' }],
  })
  expect((await agent.call('prepare_refund', { reason: 'Zip' })).draft).toEqual({
    to: 'Hannah Weber, order 1001',
    amount: 5,
    reason: 'Zip',
  })
})

test.each([
  [-5000, 'Enter an amount above zero.'],
  [1.005, 'Use at most two decimals.'],
  ['1,5', 'Enter an amount in euros, as a number.'],
])('prepare_refund refuses the amount %j', async (amount, message) => {
  const { agent } = await renderTicket()
  expect(await agent.call('prepare_refund', { ...refund, amount })).toMatchObject({
    code: 'invalid_input',
    issues: [{ path: 'amount', message }],
  })
  expect(screen.getByLabelText('Amount in euros').value).toBe('')
})

test.each([
  ['another ticket opens', (router) => act(() => router.navigate('/tickets/4'))],
  ['the user signs out', () => userEvent.click(screen.getByText('Sign out'))],
  ['the user changes', () => userEvent.click(screen.getByText('Switch to Sam Lindqvist'))],
])('a refund that awaits approval is withdrawn when %s', async (_, change) => {
  const { agent, router, refunds } = await renderTicket()
  const { draftId } = await agent.call('prepare_refund', refund)
  const sending = agent.call('send_refund', { draftId })
  await agent.confirmation()
  await change(router)
  expect(await sending).toMatchObject({ code: 'cancelled' })
  expect(await refunds()).toEqual([])
})

test('open_ticket answers with the ticket, and no schema changes from one to the next', async () => {
  const { agent } = await renderDesk('/', '24 matching tickets')
  const lists = []
  for (const id of [1, 2, 6, 2]) {
    const ticket = await agent.call('open_ticket', { id })
    expect(ticket).toMatchObject({ id, order: { id: 1000 + id } })
    expect(await agent.call('get_ticket')).toEqual(ticket)
    lists.push(JSON.stringify(await agent.list()))
  }
  expect(new Set(lists).size).toBe(1)
})

test.each([
  ['1,50', 1.5],
  ['1.5', 1.5],
  [' € 35 ', 35],
  ['35,', 35],
  [',5', 0.5],
  ['-3', -3],
  ['', undefined],
  ...['1,500', '1.500', '1 500', '1.234,50', '1e2', '0x10', '1,2,3', '.'].map((text) => [
    text,
    text,
  ]),
])('the amount %j is read as %j', (text, amount) => {
  expect(readAmount(text)).toBe(amount)
})
