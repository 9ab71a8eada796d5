import { afterEach, describe, expect, test, vi } from 'vitest'
import * as z from 'zod'
import { call, execute, findTool, toolNames, waitForTool } from '../support/agent.js'
import { eachBinding } from '../support/bindings.js'
import { shownText, status, text, tool } from '../support/tree.js'

afterEach(() => vi.useRealTimers())

const action = (execute, options) =>
  tool({ name: 'act', description: 'Acts.', execute, ...options })

eachBinding((mount) => {
  describe.each([
    ['no provider', undefined],
    ['a provider', () => ({})],
  ])('with %s', (_, provider) => {
    const counter = () => {
      const app = mount(({ n }) => [action(() => app.update({ n: n + 1 })), text(n)], {
        state: { n: 0 },
        provider,
      })
      return app
    }

    test('lost update: calls at once each see the last render', async () => {
      counter()
      await Promise.all([call('act'), call('act')])
      expect(shownText()).toBe('2')
    })

    test('the DOM, the tool list and the schemas are new when the call answers', async () => {
      const app = mount(
        ({ step }) => [
          // A zero timer is how TanStack Query tells its components.
          action(() => void setTimeout(() => app.update({ step: step + 1 })), {
            inputSchema: z.object({ step: z.literal(step) }),
          }),
          tool({ name: `step_${step}`, description: 'A step.', execute() {} }),
          text(step),
        ],
        { state: { step: 0 }, provider },
      )
      for (let step = 1; step <= 20; step++) {
        await call('act', { step: step - 1 })
        expect(shownText()).toBe(`${step}`)
        expect(await toolNames()).toEqual(['act', `step_${step}`])
        expect((await findTool('act')).inputSchema.properties.step.const).toBe(step)
      }
    })

    test('a hidden tab with no frames and no timers still answers', async () => {
      counter()
      const handle = await waitForTool('act')
      vi.spyOn(document, 'hidden', 'get').mockReturnValue(true)
      vi.useFakeTimers({ toFake: ['requestAnimationFrame', 'setTimeout', 'setInterval'] })
      await execute(handle)
      expect(shownText()).toBe('1')
    })

    test('a tool, and the wait for the page, render nothing', async () => {
      const app = mount(() => [action(() => 'done')], { provider })
      const { renders } = app
      expect(await call('act')).toBe('done')
      expect(app.renders).toBe(renders)
    })
  })

  test('a navigation that never ends delays the answer by 2 s at most', async () => {
    const handler = vi.fn(() => app.update({ pending: true }))
    const app = mount(() => [action(handler)], { provider: ({ pending }) => ({ pending }) })
    const handle = await waitForTool('act')
    vi.useFakeTimers()
    const result = execute(handle)
    await vi.waitUntil(() => handler.mock.calls.length, { interval: 1 })
    expect(await Promise.race([result, toolNames()])).toEqual(['act'])
    await vi.advanceTimersByTimeAsync(2000)
    expect(await result).toEqual({ ok: true })
  })

  test('reads run side by side', async () => {
    let started = 0
    mount(() => [
      action((_, { until }) => (started++, until(() => started === 3)), { effect: 'read' }),
    ])
    expect(await Promise.all([call('act'), call('act'), call('act')])).toEqual([true, true, true])
  })

  test('with 100 calls waiting their turn, the next is busy', async () => {
    const gate = Promise.withResolvers()
    const order = []
    mount(() => [action(({ n }) => gate.promise.then(() => order.push(n)))])
    const handle = await waitForTool('act')
    const calls = Array.from({ length: 101 }, (_, n) => execute(handle, { n }))
    expect(await execute(handle)).toMatchObject({ code: 'busy' })
    gate.resolve()
    await Promise.all(calls)
    expect(order).toEqual([...calls.keys()])
  })

  test('until waits for data that arrives later', async () => {
    const store = { reads: 0 }
    mount(() => [action((_, { until }) => until(() => (store.reads++, store.data)))])
    const result = call('act')
    await expect.poll(() => store.reads).toBeGreaterThan(1)
    store.data = { id: 7 }
    expect(await result).toEqual({ id: 7 })
  })

  describe('a slow tool', () => {
    function start(options) {
      const probe = {}
      const slow = (_, context) => {
        probe.signal = context.signal
        context.progress('Halfway', 0.5)
        return new Promise(() => {})
      }
      mount(() => [action(slow, { effect: 'read', ...options }), status('act', probe)])
      return probe
    }

    test('shows its progress, and the person can cancel it', async () => {
      const probe = start()
      const result = call('act')
      await expect.poll(() => probe.current.progress).toEqual({ message: 'Halfway', fraction: 0.5 })
      expect(probe.current.running).toBe(true)
      probe.current.cancel()
      expect(await result).toMatchObject({ ok: false, code: 'cancelled' })
      expect(probe.signal.aborted).toBe(true)
      await expect.poll(() => probe.current).toMatchObject({ running: false, progress: undefined })
    })

    test('stops when the agent cancels', async () => {
      const probe = start()
      const controller = new AbortController()
      const result = call('act', {}, { signal: controller.signal })
      await expect.poll(() => probe.current.running).toBe(true)
      controller.abort()
      await expect(result).rejects.toThrow()
      await expect.poll(() => probe.signal.aborted && !probe.current.running).toBe(true)
    })

    test.each([
      ['read', 'timeout'],
      ['draft', 'outcome_unknown'],
    ])('a %s that outlasts timeoutMs answers %s', async (effect, code) => {
      const probe = start({ effect, timeoutMs: 20 })
      expect(await call('act')).toMatchObject({ ok: false, code })
      expect(probe.signal.reason.name).toBe('TimeoutError')
    })
  })
})
