import { createTestAgent } from '@toolmount/testing'
import { expect, onTestFinished, test, vi } from 'vitest'
import { reactPages } from './reactPages.js'
import { vuePages } from './vuePages.js'

for (const owner of [document, navigator]) {
  Object.defineProperty(owner, 'modelContext', { value: undefined, configurable: true })
}

/** Gives the observers of Toolmount's that are at work. The libraries have their own. */
function trackObservers() {
  const observing = new Set()
  for (const { prototype } of [MutationObserver, ResizeObserver]) {
    const { observe, disconnect } = prototype
    vi.spyOn(prototype, 'observe').mockImplementation(function (...args) {
      const caller = new Error().stack.split('\n').find((line) => line.includes('/packages/core/'))
      if (caller?.includes('page/display.ts')) observing.add(this)
      observe.apply(this, args)
    })
    vi.spyOn(prototype, 'disconnect').mockImplementation(function () {
      observing.delete(this)
      disconnect.call(this)
    })
  }
  return observing
}

test.each(Object.entries({ ...reactPages, ...vuePages }))(
  '%s: nothing is observed before a host comes, or after it has gone',
  async (_, mount) => {
    const observing = trackObservers()
    mount()
    await expect.poll(() => document.body.textContent).toContain('first')
    await new Promise(requestAnimationFrame)
    expect(observing.size).toBe(0)

    const agent = createTestAgent()
    onTestFinished(() => agent.dispose())
    await agent.call('first', { dialog: true })
    expect(observing.size).toBe(2)
    agent.dispose()
    expect(observing.size).toBe(0)
  },
)
