// Two ways to each of two tasks. Each knows the task, and takes every id from an earlier answer.
import type { Page } from '@playwright/test'
import assert from 'node:assert/strict'
import { toolResult } from '../../tests/e2e/toolResult.js'
import type { MeteredClient } from './MeteredClient.js'

export const task = { customer: 'Hannah Weber', amount: 35, reason: 'Zip repair' }

function find(answer: string, pattern: RegExp): string {
  const found = answer.match(pattern)?.[1]
  assert(found, `Nothing matches ${pattern} in:\n${answer}`)
  return found
}

const pageIdIn = (pages: string): number => Number(find(pages, /^(\d+): .*\[selected]/m))

const uidIn = (snapshot: string, element: string) =>
  find(snapshot, new RegExp(`uid=(\\S+) ${element}`))

/** Gives a function that calls a page's tool, but only after it has seen that tool's schema. */
async function connect(mcp: MeteredClient) {
  // This answer lists the page's tools too.
  let listing = await mcp.call('list_pages')
  const pageId = pageIdIn(listing)

  return async (toolName: string, input: object) => {
    if (!listing.includes(`name="${toolName}"`))
      listing = await mcp.call('list_webmcp_tools', { pageId })
    const args = { pageId, toolName, input: JSON.stringify(input) }
    return toolResult(JSON.parse(await mcp.call('execute_webmcp_tool', args)))
  }
}

/** `approve` is the person, at the dialog. */
export async function refundWithTools(
  mcp: MeteredClient,
  approve: () => Promise<void>,
): Promise<void> {
  const execute = await connect(mcp)
  const { customer, amount, reason } = task
  const { rows } = await execute('filter_results', { filters: { query: customer } })
  await execute('open_ticket', { id: rows[0].id })
  const { next, draftId } = await execute('prepare_refund', { amount, reason })
  await Promise.all([execute(next, { draftId }), approve()])
}

/** It takes no last snapshot, so it never learns whether the refund went through. */
export async function refundWithSnapshots(mcp: MeteredClient): Promise<void> {
  const pageId = pageIdIn(await mcp.call('list_pages'))

  const list = await mcp.call('take_snapshot', { pageId })
  const link = uidIn(list, `link "[^"]*${task.customer}`)
  const ticket = await mcp.call('click', { pageId, uid: link, includeSnapshot: true })
  const elements = [
    { uid: uidIn(ticket, '\\w+ "Amount in euros"'), value: String(task.amount) },
    { uid: uidIn(ticket, '\\w+ "Reason"'), value: task.reason },
  ]
  await mcp.call('fill_form', { pageId, elements })
  await mcp.call('click', { pageId, uid: uidIn(ticket, 'button "Send refund"') })
}

export const triage = {
  count: 20,
  about: /parcel|tracking|I posted|packing/i,
  assignee: 'Maya Okafor',
}

/** Reads what the customers of the newest tickets wrote, and reassigns those about a delivery. */
export async function triageWithTools(
  mcp: MeteredClient,
  approve: () => Promise<void>,
): Promise<void> {
  const execute = await connect(mcp)
  const { rows } = await execute('filter_results', {})
  const ids = (rows as { id: number; latest: string }[])
    .slice(0, triage.count)
    .filter(({ latest }) => triage.about.test(latest))
    .map(({ id }) => id)
  await Promise.all([execute('change_tickets', { ids, assignee: 'maya' }), approve()])
}

/** The list on screen has no messages, so it opens each ticket. One bar then changes all five. */
export async function triageWithSnapshots(mcp: MeteredClient, page: Page): Promise<void> {
  const pageId = pageIdIn(await mcp.call('list_pages'))
  const snapshot = () => mcp.call('take_snapshot', { pageId })
  /** The script waits for the page, so that no call is spent on one that is loading. */
  async function read(url: string, loaded: string) {
    await mcp.call('navigate_page', { pageId, url })
    await page.getByLabel(loaded, { exact: true }).waitFor()
    return snapshot()
  }

  // All rows fit, so the bar that appears at the foot takes no click that was meant for one.
  await page.setViewportSize({ width: 1280, height: 2000 })
  const listUrl = page.url()
  const links = [...(await snapshot()).matchAll(/url="(\S+\/tickets\/(\d+))"/g)]
  const ids = []
  for (const [, url, id] of links.slice(0, triage.count)) {
    const ticket = await read(url!, 'Messages')
    if (triage.about.test(ticket)) ids.push(id)
  }

  const list = await read(listUrl, 'Select ticket 1')
  const elements = ids.map((id) => ({
    uid: uidIn(list, `checkbox "Select ticket ${id}"`),
    value: 'true',
  }))
  const picked = await mcp.call('fill_form', { pageId, elements, includeSnapshot: true })
  const bar = picked.slice(picked.indexOf('form "Change the selected tickets"'))
  await mcp.call('fill', { pageId, uid: uidIn(bar, 'combobox "Assignee"'), value: triage.assignee })
  await mcp.call('click', { pageId, uid: uidIn(bar, 'button "Apply') })
}
