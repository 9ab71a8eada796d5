import { toolmount, ToolScope, useConfirmation, useTool } from '@toolmount/vue'
import { expect, test, vi } from 'vitest'
import { h, ref } from 'vue'
import { mountVue } from '../../../tests/forms/renderForm.js'
import { call, expectLog, expectTools } from '../../../tests/support/agent.js'

const offering = (name, options) => ({
  setup() {
    useTool({ name, description: 'A tool.', execute: () => name, ...options })
    return () => null
  },
})

test('a ref or getter that gives undefined is off, in a tool and in the plugin', async () => {
  expectLog('warn')
  const isAdmin = ref()
  mountVue(offering('always'))
  mountVue(offering('by_ref', { enabled: isAdmin }))
  mountVue(offering('by_getter', { enabled: () => isAdmin.value }))
  mountVue(offering('by_plugin'), (app) => app.use(toolmount({ enabled: isAdmin })))
  await expectTools('always')
  isAdmin.value = true
  await expectTools('always', 'by_ref', 'by_getter', 'by_plugin')
  isAdmin.value = undefined
  await expectTools('always')
})

test('a bare `enabled` attribute is on', async () => {
  mountVue({ render: () => h(ToolScope, { enabled: '' }, () => h(offering('bare'))) })
  await expectTools('bare')
})

test('an `approve` that setup has destructured answers the request on screen', async () => {
  vi.spyOn(performance, 'now').mockReturnValue(0)
  const Pay = offering('pay', { effect: 'commit', confirm: () => 'Pay?' })
  mountVue({
    setup() {
      const confirmation = useConfirmation()
      const { approve } = confirmation
      return () => [h(Pay), confirmation.request && h('button', { onClick: approve })]
    },
  })
  const answer = call('pay')
  const button = await vi.waitUntil(() => document.querySelector('button'), { timeout: 10_000 })
  performance.now.mockReturnValue(400)
  button.click()
  expect(await answer).toBe('pay')
})
