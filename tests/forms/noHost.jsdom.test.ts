import { createTestAgent } from '@toolmount/testing'
import { expect, onTestFinished, test, vi } from 'vitest'
import { control, eachFormBinding, theButton } from './renderForm.js'

const FORM =
  '<input name="a"><input name="n" type="number"><input name="ok" type="checkbox"><button>Go</button>'

eachFormBinding((mount) => {
  test.each([false, true])(
    'with no WebMCP the person submits as usual (declarative: %s)',
    (declarative) => {
      const onSubmit = vi.fn()
      mount({ declarative, enabled: false, onSubmit }, FORM)
      control('a').value = 'mine'
      theButton().click()
      expect(onSubmit.mock.calls).toEqual([
        [{ a: 'mine', ok: false }, expect.objectContaining({ agentInvoked: false })],
      ])
    },
  )

  test('the test agent finds a form as soon as it is mounted', async () => {
    const agent = createTestAgent()
    onTestFinished(() => agent.dispose())
    mount({ autoSubmit: true, onSubmit: (values) => values }, FORM)
    const values = { a: 'x', n: 2, ok: true }
    expect(await agent.call('book', values)).toEqual(values)
  })
})
