import { createRegistry } from '@toolmount/core'
import { expect, onTestFinished, test, vi } from 'vitest'
import { startAgent } from './startAgent.js'

test.each([
  ['development', 1500, 0],
  ['development', 1501, 1],
  ['production', 1501, 0],
])('in %s, results of %i characters warn %i times', async (mode, length, times) => {
  vi.stubEnv('NODE_ENV', mode)
  onTestFinished(() => void vi.unstubAllEnvs())
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  const name = `get_${mode}`
  const text = 'x'.repeat(length)
  onTestFinished(createRegistry().register({ name, description: 'Read.', execute: () => text }))
  const agent = startAgent()
  expect([await agent.call(name), await agent.call(name)]).toEqual([text, text])
  expect(warn.mock.calls).toEqual(Array(times).fill([expect.stringContaining(name)]))
})
