// The hosts here are stand-ins for those that cannot run. The native one is in the declarative tests.
import { onToolActivation } from '@toolmount/core'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'

const announce = (target, type) =>
  target.dispatchEvent(Object.assign(new Event(type), { toolName: 'book' }))
const createHost = () => Object.assign(new EventTarget(), { registerTool() {} })
const [ACTIVATED, CANCELLED] = ['activated', 'cancelled'].map((type) => [{ type, tool: 'book' }])

function subscribe() {
  const listener = vi.fn()
  const stop = onToolActivation(listener)
  onTestFinished(stop)
  return { seen: listener.mock.calls, stop }
}

afterEach(() => delete document.modelContext)

test.each(['toolactivated', 'toolactivation'])(
  '%s and toolcancel are heard on the host and on window',
  (type) => {
    document.modelContext = createHost()
    for (const target of [document.modelContext, window]) {
      const { seen, stop } = subscribe()
      for (const each of [type, type, 'toolcancel']) announce(target, each)
      stop()
      announce(target, type)
      expect(seen).toEqual([ACTIVATED, ACTIVATED, CANCELLED])
    }
  },
)

test('one activation that is announced twice is heard once', () => {
  document.modelContext = createHost()
  const { seen } = subscribe()
  for (let calls = 0; calls < 2; calls++) {
    announce(document.modelContext, 'toolactivated')
    announce(window, 'toolactivation')
  }
  expect(seen).toEqual([ACTIVATED, ACTIVATED])
})

test('a host that is no event target is passed over', () => {
  document.modelContext = Object.freeze({ registerTool() {} })
  const { seen } = subscribe()
  announce(window, 'toolcancel')
  expect(seen).toEqual([CANCELLED])
})

test('a host that appears later is heard', async () => {
  const { seen } = subscribe()
  document.modelContext = createHost()
  await expect
    .poll(() => announce(document.modelContext, 'toolcancel') && seen)
    .toEqual([CANCELLED])
})
