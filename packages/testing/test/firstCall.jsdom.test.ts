import { expect, onTestFinished, test, vi } from 'vitest'

test.each([undefined, { properties: { n: { type: 'number' } } }])(
  "a file's first call starts its handler before fake timers advance (schema %j)",
  async (inputSchema) => {
    vi.resetModules()
    const { createRegistry } = await import('@toolmount/core')
    const { startAgent } = await import('./startAgent.js')
    vi.useFakeTimers()
    onTestFinished(() => vi.useRealTimers())
    const agent = startAgent()
    const execute = vi.fn(() => new Promise((resolve) => setTimeout(resolve, 5000, 'late')))
    onTestFinished(
      createRegistry().register({ name: 'load', description: 'Loads.', inputSchema, execute }),
    )

    await agent.list()
    const result = agent.call('load')
    await vi.advanceTimersByTimeAsync(5000)
    expect(execute).toHaveResolvedWith('late')
    expect(await result).toBe('late')
  },
)
