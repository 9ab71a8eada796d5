import { toolmount, useDraft, useNavigationTool, useTools } from '@toolmount/vue'
import { createApp, getCurrentInstance, h, ref } from 'vue'
import { expose, orderDraft, pages, shopTools, toLines } from './shop.js'

const Checkout = {
  setup() {
    const draft = useDraft(orderDraft)
    return () => h('h1', `Checkout ${draft.values?.item ?? ''}`)
  },
}

/** `useAssistant` gives a getter of what `expose` takes. */
export function mountVueShop(useAssistant) {
  const path = ref('/')
  const Chat = {
    setup() {
      const current = useAssistant()
      const { proxy } = getCurrentInstance()
      window.rerender = () => proxy.$forceUpdate()
      return () => {
        const { messages, error, status } = expose(current())
        const lines = toLines(messages).map((line) => h('li', line))
        return [
          h('ol', lines),
          error && h('p', { role: 'alert' }, error.message),
          h('output', status),
        ]
      }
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
      useTools(shopTools)
      return () => [path.value === '/checkout' ? h(Checkout) : h('h1', 'Shop'), h(Chat)]
    },
  })
    .use(toolmount({ location: path }))
    .mount('main')
}
