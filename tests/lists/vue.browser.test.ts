import { render } from '@testing-library/vue'
import { createRegistry, toolmount, useListTool } from '@toolmount/vue'
import { expect, onTestFinished, test, vi } from 'vitest'
import { reactive, ref } from 'vue'
import { gated } from '../commit/support.js'
import { call, expectTools } from '../support/agent.js'
import { idsOf, makeTasks, stateOf } from './support.js'

test('options may be refs, and state that changes in place is followed', async () => {
  const state = reactive({ tasks: makeTasks(), query: { filters: {}, page: 1 } })
  const [columns, mayClose] = [ref(['id']), ref(false)]
  const [asked, each] = [gated(), vi.fn()]
  function setup() {
    useListTool({
      name: 'show_tasks',
      description: () => 'Shows the tasks.',
      model: { get: () => stateOf(state), set: (query) => Object.assign(state.query, query) },
      columns,
      label: (task) => task.title,
      actions: [
        { name: 'close', description: 'Closes.', title: ref('Close'), enabled: mayClose, each },
      ],
    })
    return () => null
  }
  const plugins = [toolmount({ registry: createRegistry({ confirm: asked }) })]
  onTestFinished(render({ setup }, { global: { plugins } }).unmount)
  await expectTools('show_tasks')

  columns.value.push('status')
  mayClose.value = true
  const answer = await call('show_tasks', { page: 3 })
  expect([idsOf(answer), answer.rows[0].status]).toEqual([[11, 12], 'open'])

  const closing = call('close', { ids: [11] })
  const request = await asked.next()
  expect(request.input).toMatchObject({ title: 'Close', details: { 'Rows (1)': 'Plan 11' } })
  state.tasks[10].status = 'closed'
  request.resolve(true)
  expect(await closing).toMatchObject({ code: 'stale' })
  expect(each).not.toHaveBeenCalled()
})
