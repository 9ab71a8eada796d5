// An agent that uses the page's WebMCP host, as one inside the page would.
import { forgetCalls } from '@toolmount/core/internal'
import { afterEach, expect, vi } from 'vitest'

// A file's tests share one document, and each has an agent of its own.
afterEach(forgetCalls)

let other

/**
 * Points the agent at a host that is not the browser's own. `getTools` and `executeTool` are the
 * agent's side of it, and each tool that comes to the host passes `intake.registerTool`.
 */
export const setAgentHost = (host) => void (other = host)

const host = () => other ?? document.modelContext

const parse = (text) => {
  try {
    return JSON.parse(text)
  } catch {
    // The host sends a string result as it is.
    return text
  }
}

export async function listTools() {
  // The tools of a commit reach the host in a microtask after it.
  await new Promise((resolve) => queueMicrotask(resolve))
  return host().getTools()
}

export const toolNames = async () => (await listTools()).map(({ name }) => name).sort()

export const findTool = async (name) => (await listTools()).find((tool) => tool.name === name)

export const waitForTool = (name) =>
  vi.waitUntil(() => findTool(name), { interval: 5, timeout: 10_000 })

export const expectTools = (...names) => expect.poll(toolNames).toEqual(names.sort())

/** Gives the first answer, which may be `pending`. */
export const send = async (handle, input = {}, options) =>
  parse(await host().executeTool(handle, input, options))

/** Waits for the outcome, as an agent that is told `pending` does. */
export async function execute(handle, input, options) {
  let answer = await send(handle, input, options)
  while (answer?.code === 'pending') {
    answer = await send(await findTool(answer.next), { callId: answer.callId }, options)
  }
  return answer
}

/** Waits for the tool to be listed, calls it and parses the result. */
export const call = async (name, input, options) => execute(await waitForTool(name), input, options)

/** Records the registrations. Its `calls` hold each tool as the host received it. */
export const spyOnHost = () => vi.spyOn(other?.intake ?? document.modelContext, 'registerTool')

/** Keeps an expected log out of the test output, and returns the spy. */
export const expectLog = (level) => vi.spyOn(console, level).mockImplementation(() => {})
