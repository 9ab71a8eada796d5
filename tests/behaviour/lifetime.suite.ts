// A module of its own, because it runs on every kind of host.
import { createRegistry } from '@toolmount/core'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import * as z from 'zod'
import {
  call,
  expectLog,
  expectTools,
  findTool,
  listTools,
  spyOnHost,
  waitForTool,
} from '../support/agent.js'
import { eachBinding } from '../support/bindings.js'
import { kept, scope, status, tool, tools } from '../support/tree.js'

const reader = (name, value, options) => ({
  name,
  description: 'Reads a value.',
  effect: 'read',
  execute: () => ({ value }),
  ...options,
})

/** Counts the times that a tool comes to the host, however the host takes it. */
function countRegistrations(name) {
  const spy = spyOnHost()
  return () => spy.mock.calls.filter(([each]) => each.name === name).length
}

/**
 * `throwsAtOnce`: the host refuses a tool by throwing, not by rejecting.
 * `keepsFirst`: it can neither remove nor replace a tool, so it shows the first descriptor for ever.
 * `bindings`: others than React and Vue.
 */
export function lifetimeSuite({ throwsAtOnce = false, keepsFirst = false, bindings } = {}) {
  eachBinding((mount) => {
    test('a tool comes and goes with its component', async () => {
      const app = mount(({ shown }) => [shown && tool(reader('get_a', 1))], {
        state: { shown: true },
      })
      await expectTools('get_a')
      expect(await call('get_a')).toEqual({ value: 1 })
      await app.set({ shown: false })
      await expectTools()
    })

    test('double mount: page A, B, A leaves one tool with the newest handler', async () => {
      const errors = expectLog('error')
      const app = mount(({ page, visit }) => [tool(reader(`get_${page}`, visit))], {
        state: { page: 'a', visit: 1 },
      })
      await app.set({ page: 'b', visit: 2 })
      await app.set({ page: 'a', visit: 3 })
      await expectTools('get_a')
      expect(await call('get_a')).toEqual({ value: 3 })
      expect(errors).not.toHaveBeenCalled()
    })

    test('churn: 100 renders with an equal inline schema register once', async () => {
      const registrations = countRegistrations('get_a')
      const app = mount(({ n }) => [
        tool(reader('get_a', n, { inputSchema: z.object({ q: z.string().optional() }) })),
      ])
      for (let n = 1; n <= 100; n++) await app.set({ n })
      expect(await call('get_a')).toEqual({ value: 100 })
      expect(registrations()).toBe(1)
    })

    test('an immediate remount tells the host nothing', async () => {
      const registrations = countRegistrations('get_a')
      const app = mount(({ key }) => [tool(reader('get_a', key), key)], { state: { key: 1 } })
      await waitForTool('get_a')
      await app.set({ key: 2 })
      expect(await call('get_a')).toEqual({ value: 2 })
      expect(registrations()).toBe(1)
    })

    test('stale schema: a grown enum is one new registration', async () => {
      const registrations = countRegistrations('get_a')
      const app = mount(
        ({ values }) => [
          tool(reader('get_a', 1, { inputSchema: z.object({ v: z.enum(values) }) })),
        ],
        { state: { values: ['a'] } },
      )
      await waitForTool('get_a')
      if (keepsFirst) expectLog('error')
      await app.set({ values: ['a', 'b'] })
      await expect
        .poll(async () => (await findTool('get_a'))?.inputSchema.properties.v.enum)
        .toEqual(keepsFirst ? ['a'] : ['a', 'b'])
      expect(await call('get_a', { v: 'b' })).toEqual({ value: 1 })
      expect(registrations()).toBe(2)
    })

    test('false status: a rejected registration says why', async () => {
      expectLog('error')
      const refusal = new DOMException('Tools are off here', 'NotAllowedError')
      spyOnHost().mockImplementationOnce(() => {
        if (throwsAtOnce) throw refusal
        return Promise.reject(refusal)
      })
      const [a, b] = [{}, {}]
      mount(() => [
        tool(reader('get_a')),
        tool(reader('get_b')),
        status('get_a', a),
        status('get_b', b),
      ])
      await expect.poll(() => a.current.error?.message).toContain('Tools are off here')
      expect(a.current).toMatchObject({ supported: true, registered: false })
      await expect.poll(() => b.current.registered).toBe(true)
    })

    test.each(['first', 'second'])(
      'lost owner: the other answers when the %s leaves',
      async (leaver) => {
        expectLog('warn')
        const app = mount(({ gone }) =>
          ['first', 'second'].map((key) => key !== gone && tool(reader('get_a', key), key)),
        )
        expect(await call('get_a')).toEqual({ value: 'second' })
        await app.set({ gone: leaver })
        expect(await call('get_a')).toEqual({ value: leaver === 'first' ? 'second' : 'first' })
      },
    )

    test('the deeper scope owns a name, though it mounted first', async () => {
      expectLog('warn')
      const app = mount(({ later }) => [
        scope({}, [tool(reader('get_a', 'deep'))]),
        later && tool(reader('get_a', 'shallow')),
      ])
      await waitForTool('get_a')
      await app.set({ later: true })
      expect(await call('get_a')).toEqual({ value: 'deep' })
    })

    test('hidden page: only the ticket on screen answers, and the other comes back', async () => {
      const app = mount(
        ({ id }) =>
          [1, 2].map((each) => kept(each === id, [tool(reader('get_ticket', each))], each)),
        { state: { id: 1 } },
      )
      for (const id of [1, 2, 1]) {
        await app.set({ id })
        expect(await call('get_ticket')).toEqual({ value: id })
      }
      await app.set({ id: 0 })
      await expectTools()
    })

    test('a list may grow, shrink and reorder', async () => {
      const registrations = countRegistrations('a')
      const app = mount(({ names }) => [tools(names.map((name) => reader(name, name)))], {
        state: { names: ['a'] },
      })
      await expectTools('a')
      await app.set({ names: ['c', 'b', 'a'] })
      await expectTools('a', 'b', 'c')
      await app.set({ names: ['a', 'c'] })
      await expectTools('a', 'c')
      expect(await call('c')).toEqual({ value: 'c' })
      expect(registrations()).toBe(1)
    })

    test('a tool that removes itself still delivers its value', async () => {
      const app = mount(({ gone }) => [
        !gone &&
          tool({
            name: 'sign_out',
            description: 'Signs out.',
            execute: async () => {
              await app.set({ gone: true })
              return { signedOut: true }
            },
          }),
      ])
      expect(await call('sign_out')).toEqual({ signedOut: true })
      await expectTools()
    })

    test.each([
      ['a bad name', { name: 'get a' }, /a name is 1 to 128/],
      ['a long name', { name: 'a'.repeat(129) }, /a name is 1 to 128/],
      ['an empty description', { description: ' ' }, /description is empty/],
      ['an unknown effect', { effect: 'comit' }, /effect is/],
      ['a commit with no confirm', { effect: 'commit' }, /needs `confirm`/],
      ['a schema with no JSON form', { inputSchema: z.object({ n: z.bigint() }) }, /no bigint/],
      ['a schema that throws', { inputSchema: () => z.nothing() }, /not a function/],
    ])('%s is reported once and harms no other tool', async (_, fault, message) => {
      const errors = expectLog('error')
      const events = []
      const registry = createRegistry({ onEvent: (event) => events.push(event) })
      const probe = {}
      const { name } = reader('get_bad', 0, fault)
      const app = mount(
        () => [tool(reader('get_bad', 0, fault)), tool(reader('get_a', 1)), status(name, probe)],
        { provider: () => ({ registry }) },
      )
      await expect.poll(() => probe.current.error?.message).toMatch(message)
      await app.set({ again: true })
      expect(await call('get_a')).toEqual({ value: 1 })
      await expectTools('get_a')
      expect(probe.current.error.message).toContain(name)
      expect(errors).toHaveBeenCalledOnce()
      expect(events.filter(({ type }) => type === 'error')).toMatchObject([{ tool: name }])
    })

    test('a commit that loses its confirmation in a later render is withdrawn', async () => {
      expectLog('error')
      const pay = { name: 'pay', description: 'Pays.', effect: 'commit', execute() {} }
      const app = mount(({ confirm }) => [tool({ ...pay, confirm })], {
        state: { confirm: () => ({ title: 'Pay' }) },
      })
      await expectTools('pay')
      await app.set({ confirm: undefined })
      await expectTools()
    })

    test('after any sequence of changes, the host lists exactly the live tools', async () => {
      expectLog('warn')
      if (keepsFirst) expectLog('error')
      const label = (name, description) => (keepsFirst ? name : `${name} ${description}`)
      const slot = fc.record({
        mounted: fc.boolean(),
        enabled: fc.boolean(),
        name: fc.constantFrom('a', 'b', 'c'),
        version: fc.nat(2),
      })
      const step = fc.record({ at: fc.nat(3), slot, open: fc.boolean(), look: fc.boolean() })
      // A name decides its description, so the expected list needs no rule for who owns it.
      const view = ({ slots, open, versions }) => {
        const nodes = slots.map(
          ({ mounted, enabled, name }, key) =>
            mounted && tool(reader(name, key, { enabled, description: `v${versions[name]}` }), key),
        )
        return [nodes[0], nodes[1], scope({ enabled: open }, nodes.slice(2))]
      }
      const property = fc.asyncProperty(fc.array(step, { minLength: 1 }), async (steps) => {
        let state = { slots: [{}, {}, {}, {}], open: true, versions: {} }
        const app = mount(view, { state })
        try {
          for (const [index, { at, slot, open, look }] of steps.entries()) {
            const versions = { ...state.versions, [slot.name]: slot.version }
            state = { slots: state.slots.with(at, slot), open, versions }
            await app.set(state)
            if (!look && index < steps.length - 1) continue
            const live = state.slots
              .filter(({ mounted, enabled }, key) => mounted && enabled && (key < 2 || open))
              .map(({ name }) => label(name, `v${versions[name]}`))
            await expect
              .poll(async () => (await listTools()).map((t) => label(t.name, t.description)).sort())
              .toEqual([...new Set(live)].sort())
          }
        } finally {
          app.unmount()
        }
      })
      await fc.assert(property, { seed: 20261225, numRuns: 40 })
    })
  }, bindings)
}
