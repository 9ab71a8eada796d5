// A page with one tool, its status and the list of available tools, in the binding that the URL names.
import * as react from '@toolmount/react'
import * as vue from '@toolmount/vue'
import { createElement } from 'react'
import { createRoot } from 'react-dom/client'
import { createApp, reactive } from 'vue'

const { binding, name, exposedTo, fromOrigins } = JSON.parse(
  new URLSearchParams(location.search).get('page'),
)

function useFixture(lib) {
  lib.useTool({
    name,
    description: 'Says where it ran.',
    effect: 'read',
    exposedTo,
    execute: (input) => ({ ranAt: location.origin, input }),
  })
  return { status: lib.useToolStatus(name), tools: lib.useAvailableTools({ fromOrigins }) }
}

function ReactApp() {
  Object.assign(window, { fixture: useFixture(react) })
  return null
}

const VueApp = {
  setup() {
    window.fixture = reactive(useFixture(vue))
    return () => null
  },
}

window.toolmount = binding === 'Vue' ? vue : react
const root = document.body.appendChild(document.createElement('div'))
if (binding === 'Vue') createApp(VueApp).mount(root)
else createRoot(root).render(createElement(ReactApp))
