import { toolmount, useDraft, useNavigationTool, useTool } from '@toolmount/vue'
import { createApp, getCurrentInstance, h, ref } from 'vue'
import { useAssistant } from '../recipes/aiSdkVue.js'
import { orderDraft, pages, searchTool, toLines } from './shop.js'

const path = ref('/')

const Checkout = {
  setup() {
    const draft = useDraft(orderDraft)
    return () => h('h1', `Checkout ${draft.values?.item ?? ''}`)
  },
}

const Chat = {
  setup() {
    const chat = useAssistant()
    const { proxy } = getCurrentInstance()
    window.rerender = () => proxy.$forceUpdate()
    function onSubmit(event) {
      event.preventDefault()
      void chat.sendMessage({ text: event.target.elements.text.value })
    }
    return () =>
      h('form', { onSubmit }, [
        h(
          'ol',
          toLines(chat.messages).map((line) => h('li', line)),
        ),
        chat.error && h('p', { role: 'alert' }, chat.error.message),
        h('input', { name: 'text', 'aria-label': 'Message' }),
        h('button', 'Send'),
        h('button', { type: 'button', onClick: () => chat.stop() }, 'Stop'),
        h('button', { type: 'button', onClick: () => chat.regenerate() }, 'Regenerate'),
      ])
  },
}

createApp({
  setup() {
    useNavigationTool({
      pages,
      navigate(to) {
        history.pushState(null, '', to)
        path.value = to
      },
    })
    useTool(searchTool)
    return () => [path.value === '/checkout' ? h(Checkout) : h('h1', 'Shop'), h(Chat)]
  },
})
  .use(toolmount({ location: path }))
  .mount('main')
