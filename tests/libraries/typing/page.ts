// The page that typing.e2e.ts drives. Its confirmer focuses its own OK button when it opens.
import { createRegistry, toolmount, useTool } from '@toolmount/vue'
import { ElMessageBox } from 'element-plus'
import 'element-plus/dist/index.css'
import { createApp, h, reactive } from 'vue'

const state = reactive({ note: '', refunds: 0, typedAt: 0, askedAt: 0, answer: undefined })

function confirm({ title }) {
  state.askedAt = performance.now()
  return ElMessageBox.confirm(title).then(
    () => true,
    () => false,
  )
}

function onInput({ target, timeStamp }) {
  state.note = target.value
  state.typedAt = timeStamp
}

createApp({
  setup() {
    useTool({
      name: 'refund',
      description: 'Refunds the order.',
      effect: 'commit',
      confirm: () => 'Send this refund?',
      execute: () => ({ refunds: ++state.refunds }),
    })
    return () => h('textarea', { 'aria-label': 'Note', onInput })
  },
})
  .use(toolmount({ registry: createRegistry({ confirm }) }))
  .mount('main')

async function callRefund() {
  const [tool] = await document.modelContext.getTools()
  state.answer = JSON.parse(await document.modelContext.executeTool(tool, {}))
}

Object.assign(window, { state, callRefund })
