// Two ways to one refund. Each knows the task, and takes every id from an earlier answer.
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

/**
 * It calls a tool only after it has seen its schema. With `followsNext` it calls the commit tool
 * on the word of the draft's `next` and `draftId`. `approve` is the person, at the dialog.
 */
export async function refundWithTools(
  mcp: MeteredClient,
  { approve, followsNext }: { approve: () => Promise<void>; followsNext: boolean },
): Promise<void> {
  // This answer lists the page's tools too.
  let listing = await mcp.call('list_pages')
  const pageId = pageIdIn(listing)
  const list = () => mcp.call('list_webmcp_tools', { pageId })

  async function execute(toolName: string, input: object) {
    const args = { pageId, toolName, input: JSON.stringify(input) }
    return toolResult(JSON.parse(await mcp.call('execute_webmcp_tool', args)))
  }

  async function executeListed(toolName: string, input: object) {
    if (!listing.includes(`name="${toolName}"`)) listing = await list()
    return execute(toolName, input)
  }

  const { customer, amount, reason } = task
  const { tickets } = await executeListed('filter_results', { query: customer })
  await executeListed('open_ticket', { id: tickets[0].id })
  const { next, draftId } = await executeListed('prepare_refund', { amount, reason })
  await Promise.all([(followsNext ? execute : executeListed)(next, { draftId }), approve()])
}

/** It takes no last snapshot, so it never learns whether the refund went through. */
export async function refundWithSnapshots(mcp: MeteredClient): Promise<void> {
  const pageId = pageIdIn(await mcp.call('list_pages'))
  const uidIn = (snapshot: string, element: string) =>
    find(snapshot, new RegExp(`uid=(\\S+) ${element}`))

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
