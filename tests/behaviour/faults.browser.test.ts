// A fault in one place harms nothing else.
import { createRegistry } from '@toolmount/core'
import { createTool } from '@toolmount/core/binding'
import { expect, onTestFinished, test } from 'vitest'
import { call, expectLog, expectTools } from '../support/agent.js'
import { eachBinding } from '../support/bindings.js'
import { tools } from '../support/tree.js'

const good = { name: 'good', description: 'Works.', execute: () => 'done' }
const broken = () => {
  throw new Error('Broken.')
}

test.each([
  ['undefined', undefined],
  ['null', null],
  ['a symbol for a name', { ...good, name: Symbol() }],
  ['a getter that throws', Object.defineProperty({ name: 'bad' }, 'enabled', { get: broken })],
  ['a route that is none', { ...good, name: 'bad', route: 7 }],
])('one bad tool: %s fails alone', async (_, bad) => {
  const errors = expectLog('error')
  const registry = createRegistry()
  onTestFinished(registry.register(bad))
  onTestFinished(registry.register(good))
  await expectTools('good')
  onTestFinished(registry.register({ ...good, name: 'later' }))
  await expectTools('good', 'later')
  expect(errors).toHaveBeenCalled()
})

eachBinding((mount) => {
  test('one bad tool: a hole in a list fails alone', async () => {
    expectLog('error')
    const app = mount(() => [tools([undefined, good])])
    await app.set({ again: true })
    await expectTools('good')
  })
})

test.each([
  ['at its start', broken],
  ['at a check', () => broken],
])(
  'throwing wait: with a render watcher that throws %s, every call answers',
  async (_, watchRender) => {
    const errors = expectLog('error')
    const tool = createTool({ watchRender })
    tool.update(good)
    tool.mount()
    onTestFinished(() => tool.unmount())
    expect(await Promise.all([call('good'), call('good')])).toEqual(['done', 'done'])
    expect(errors).toHaveBeenCalledTimes(2)
  },
)
