// The page that agentHalves.e2e.ts bundles and drives: two drafts, two forms and two plain tools.
import * as react from '@toolmount/react'
import * as vue from '@toolmount/vue'
import { createElement } from 'react'
import { createRoot } from 'react-dom/client'
import { createApp, h } from 'vue'
import * as z from 'zod'

const isVue = new URLSearchParams(location.search).get('binding') === 'Vue'
// By name, or the bundle would keep every other hook too.
const useDraft = isVue ? vue.useDraft : react.useDraft
const useNavigationTool = isVue ? vue.useNavigationTool : react.useNavigationTool
const useTool = isVue ? vue.useTool : react.useTool
const useToolForm = isVue ? vue.useToolForm : react.useToolForm
const element = isVue ? h : createElement

const values = { amount: 0 }
const app = { runs: [], drafts: {}, values, fails: false, createPageAgent: react.createPageAgent }
Object.assign(window, { app })

const registry = react.createRegistry({ storage: sessionStorage })
const schema = z.object({ amount: z.number().min(1) })
const model = { get: () => values, set: (patch) => Object.assign(values, patch) }

async function save(input, { idempotencyKey, params }) {
  app.runs.push({ input, key: idempotencyKey, order: params.order })
  await app.gate
  if (app.fails) throw new Error('The connection was lost.')
  return 'saved'
}

const draft = (name, options) => ({
  schema,
  route: '/orders/:order',
  prepare: { name: `prepare_${name}`, description: 'Prepares.' },
  commit: {
    name: `send_${name}`,
    description: 'Sends.',
    authorize: ({ amount }) => amount < 100,
    confirm: ({ amount }) => `Send ${amount}`,
    execute: save,
  },
  ...options,
})

function useShop() {
  useTool({ name: 'read', description: 'Reads.', effect: 'read', execute: () => ({ rows: 1 }) })
  useNavigationTool({
    pages: [{ path: '/help', description: 'Help.' }],
    navigate: (path) => history.pushState(null, '', path),
  })
  app.drafts.own = useDraft(draft('own'))
  app.drafts.model = useDraft(draft('model', { model }))
  const description = 'Books.'
  const forms = {
    book: useToolForm({ name: 'book', description, route: '/orders/:order', onSubmit: save }),
    declared: useToolForm({ name: 'declared', description, declarative: true, onSubmit: save }),
  }
  return () =>
    Object.entries(forms).map(([id, { props }]) =>
      element('form', { ...props, id, key: id }, [
        element('input', { key: 'input', name: 'guests', type: 'number', min: 1 }),
        element('button', { key: 'button' }, 'Book'),
      ]),
    )
}

const root = document.querySelector('main')
if (isVue) {
  createApp({ setup: useShop }).use(vue.toolmount({ registry })).mount(root)
} else {
  const Shop = () => useShop()()
  createRoot(root).render(createElement(react.ToolProvider, { registry }, createElement(Shop)))
}
