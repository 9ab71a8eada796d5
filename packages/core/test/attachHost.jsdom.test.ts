import { expect, onTestFinished, test, vi } from 'vitest'
import { attachHost, whenRegistered } from '../src/host/attachHost.js'
import * as callFlow from '../src/host/callFlow.js'
import { createRegistry } from '../src/index.js'

const registry = createRegistry()

function offer(name, resetKey?) {
  const remove = registry.register({ name, description: 'A tool.', resetKey, execute: () => 'ran' })
  onTestFinished(remove)
  return remove
}

function openAnotherRecord() {
  document.body.dispatchEvent(new KeyboardEvent('keydown'))
  offer('edit', 2)
  return whenRegistered()
}

/** A host that answers its registrations when `taken` resolves. */
function attach(taken?) {
  const tools = new Map()
  const load = vi.fn(async () => callFlow)
  const register = (tool) => (tools.set(tool.name, tool), taken)
  onTestFinished(attachHost({ agent: 'browser', register }, load))
  async function call(name) {
    await vi.waitFor(() => expect(tools.has(name)).toBe(true))
    return tools.get(name).execute({})
  }
  return { load, call }
}

test('the code for calls is fetched after the listing, and keeps an early call’s session', async () => {
  let take
  const leave = offer('edit', 1)
  const { load, call } = attach(new Promise((resolve) => (take = resolve)))
  expect(load).not.toHaveBeenCalled()
  expect(await call('edit')).toBe('ran')

  take()
  await vi.waitFor(() => expect(load).toHaveBeenCalledTimes(2))
  leave()
  await openAnotherRecord()
  expect(await call('edit')).toMatchObject({ code: 'stale' })
})

test.each([
  [999, expect.objectContaining({ code: 'stale' })],
  [1000, 'ran'],
])('a tool returns with another record after %i others have left', async (length, answer) => {
  const leave = offer('edit', 1)
  offer('other')
  const { call } = attach()
  await call('edit')
  leave()
  const leaves = Array.from({ length }, (_, at) => offer(`tool_${at}`))
  await call('other')
  leaves.forEach((each) => each())
  await call('other')

  await openAnotherRecord()
  expect(await call('edit')).toEqual(answer)
})
