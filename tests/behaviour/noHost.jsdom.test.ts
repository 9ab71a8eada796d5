import { afterEach, expect, test, vi } from 'vitest'
import { eachBinding } from '../support/bindings.js'
import { context, scope, shownText, status, text, tool } from '../support/tree.js'

afterEach(() => vi.useRealTimers())

eachBinding((mount) => {
  test('with no WebMCP the app works, nothing is logged and no schema is built', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
    const logs = ['log', 'info', 'warn', 'error'].map((level) => vi.spyOn(console, level))
    const inputSchema = vi.fn()
    const probe = {}
    const app = mount(({ n }) => [
      scope({ route: '/' }, [
        tool({ name: 'probe', description: 'A probe.', inputSchema, execute() {} }),
        context({ name: 'count', description: 'The count.', value: n }),
        status('probe', probe),
        text(n),
      ]),
    ])
    await app.set({ n: 2 })
    await vi.runAllTimersAsync()
    expect(shownText()).toBe('2')
    expect(probe.current).toMatchObject({ supported: false, registered: false, error: undefined })
    expect(inputSchema).not.toHaveBeenCalled()
    for (const log of logs) expect(log).not.toHaveBeenCalled()
  })
})
