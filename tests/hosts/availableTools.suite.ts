import { createRegistry } from '@toolmount/core'
import { expect, test, vi } from 'vitest'
import * as z from 'zod'
import { available, tool } from '../support/tree.js'

export const namesIn = (probe) => probe.current.map(({ name }) => name).sort()

export const waitForListed = (probe, name) =>
  vi.waitUntil(() => probe.current.find((each) => each.name === name), {
    interval: 5,
    timeout: 10_000,
  })

/** What holds on every host that has `getTools`. */
export function availableToolsSuite(mount) {
  test('it lists schemas as objects, with effects, and a call runs once', async () => {
    const probe = {}
    const execute = vi.fn((input) => input)
    const inputSchema = z.object({ amount: z.number(), toString: z.string() })
    const refund = { effect: 'commit', confirm: () => 'Refund?', inputSchema, execute }
    const registry = createRegistry({ confirm: async () => true })
    mount(
      () => [
        tool({ name: 'look', description: 'Looks.', effect: 'read', execute }),
        tool({ name: 'refund', description: 'Refunds.', ...refund }),
        available(undefined, probe),
      ],
      { provider: () => ({ registry }) },
    )
    expect(await waitForListed(probe, 'look')).toMatchObject({ effect: 'read' })
    const listed = await waitForListed(probe, 'refund')
    expect(listed).toMatchObject({
      description: 'Refunds.',
      effect: 'commit',
      annotations: { readOnlyHint: false, consequentialHint: true },
      inputSchema: { type: 'object', properties: { amount: { type: 'number' } } },
    })
    expect(await listed.call({ amount: 5, toString: 'a' })).toEqual({ amount: 5, toString: 'a' })
    expect(await listed.call()).toMatchObject({ ok: false, code: 'invalid_input' })
    expect(execute).toHaveBeenCalledOnce()
  })

  test('it leaves out a tool with the `debugging` hint', async () => {
    const probe = {}
    const tools = [['dump', { debugging: true }], ['look']].map(([name, annotations]) =>
      tool({ name, description: 'Does nothing.', annotations, execute() {} }),
    )
    mount(() => [...tools, available(undefined, probe)])
    await waitForListed(probe, 'look')
    expect(namesIn(probe)).toEqual(['look'])
  })

  test('it follows the tools as they come and go', async () => {
    const probe = {}
    const app = mount(({ names = ['a'] }) => [
      ...names.map((name) => tool({ name, description: 'Does nothing.', execute() {} })),
      available(undefined, probe),
    ])
    for (const names of [['a'], ['b', 'c'], []]) {
      await app.set({ names })
      await expect.poll(() => namesIn(probe)).toEqual(names)
    }
  })

  test('a held call outlasts a change of description, and rejects once the tool has gone', async () => {
    const probe = {}
    const execute = vi.fn(() => ({ done: true }))
    const app = mount(({ description = 'Old.', gone }) => [
      !gone && tool({ name: 'step', description, execute }),
      available(undefined, probe),
    ])
    const held = await waitForListed(probe, 'step')
    await app.set({ description: 'New.' })
    expect(await held.call()).toEqual({ done: true })
    await app.set({ gone: true })
    await expect.poll(() => namesIn(probe)).toEqual([])
    await expect(held.call()).rejects.toThrow()
    expect(execute).toHaveBeenCalledOnce()
  })

  test('when a call answers, the next render has the tools that it led to', async () => {
    const probe = {}
    const execute = () => app.update({ name: 'get_ticket' })
    const app = mount(({ name = 'open_ticket' }) => [
      tool({ name, description: 'A step.', execute }),
      available(undefined, probe),
    ])
    expect(await (await waitForListed(probe, 'open_ticket')).call()).toEqual({ ok: true })
    await app.set({})
    expect(namesIn(probe)).toContain('get_ticket')
  })
}
