// The least of a browser that the core needs, with every task and timer under the test's control.
import { vi } from 'vitest'

const tasks = []
const navigation = new EventTarget()

/** The last handle for each name. Like a real agent's, it outlives its tool. */
export const handles = new Map()

class MessageChannel {
  port1 = { close() {} }
  port2 = { postMessage: () => tasks.push(() => this.port1.onmessage()) }
}

class MutationObserver {
  observe() {}
  disconnect() {}
}

export function stubPage() {
  const globals = {
    document: { modelContext: { registerTool: async (tool) => void handles.set(tool.name, tool) } },
    window: Object.assign(new EventTarget(), { navigation }),
    location: { href: '/', pathname: '/', hash: '' },
    history: {},
    MessageChannel,
    MutationObserver,
  }
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value)
}

export function goTo(href) {
  Object.assign(location, { href, pathname: href.split('?')[0] })
  navigation.dispatchEvent(new Event('currententrychange'))
}

const endOfMicrotasks = () => new Promise((resolve) => process.nextTick(resolve))

/** Runs the pending microtasks, then at most `count` tasks. */
export async function runTasks(count = Infinity) {
  await endOfMicrotasks()
  for (; count > 0 && tasks.length; count--) {
    vi.advanceTimersByTime(0)
    tasks.shift()()
    await endOfMicrotasks()
  }
}

export async function passTime(ms) {
  let passed = false
  setTimeout(() => (passed = true), ms)
  await runTasks()
  while (!passed) {
    vi.advanceTimersToNextTimer()
    await runTasks()
  }
}
