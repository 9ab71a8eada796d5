import { createRegistry } from '@toolmount/core'
import { expect, onTestFinished, test, vi } from 'vitest'
import { mountDevtools } from '../src/index.js'

test('an app that mounts the inspector can still be tested under jsdom', async () => {
  const unregister = createRegistry().register({
    name: 'get_time',
    description: 'Now.',
    execute() {},
  })
  const remove = mountDevtools()
  const { shadowRoot } = document.querySelector('toolmount-devtools')
  shadowRoot.querySelector('button').click()
  await expect.poll(() => shadowRoot.textContent).toContain('get_time')
  remove()
  unregister()
  expect(document.querySelector('toolmount-devtools')).toBeNull()
})

test("it calls a tool under Jest's older jsdom, with no replaceSync or structuredClone", async () => {
  vi.stubGlobal('CSSStyleSheet', class {})
  vi.stubGlobal('structuredClone', undefined)
  onTestFinished(() => vi.unstubAllGlobals())
  const execute = () => 'x'.repeat(60_000)
  onTestFinished(createRegistry().register({ name: 'get_log', description: 'All.', execute }))
  onTestFinished(mountDevtools())
  const { shadowRoot } = document.querySelector('toolmount-devtools')
  for (const id of ['launcher', 'tool-get_log', 'call']) {
    await expect.poll(() => shadowRoot.getElementById(id)).not.toBeNull()
    shadowRoot.getElementById(id).click()
  }
  await expect.poll(() => shadowRoot.textContent).toContain('clipped from')
})
