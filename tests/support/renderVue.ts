import { render } from '@testing-library/vue'
import * as lib from '@toolmount/vue'
import { h, KeepAlive, nextTick, reactive, shallowRef, unref } from 'vue'

const hooks = {
  tool: lib.useTool,
  tools: lib.useTools,
  context: lib.useToolContext,
  pending: lib.useToolPending,
  navigation: lib.useNavigationTool,
  draft: lib.useDraft,
  list: lib.useListTool,
  status: (name) => reactive(lib.useToolStatus(name)),
  activity: lib.useToolActivity,
  confirmation: lib.useConfirmation,
  agent: lib.usePageAgent,
  available: lib.useAvailableTools,
}

const Hook = {
  props: ['node', 'onRender'],
  setup(props) {
    const { kind, probe } = props.node
    const result = hooks[kind](() => props.node.options)
    if (probe)
      Object.defineProperty(probe, 'current', { configurable: true, get: () => unref(result) })
    return () => {
      props.onRender()
      return kind === 'draft' ? h('output', JSON.stringify(result.values)) : null
    }
  },
}

const Page = { props: ['nodes'], setup: (props) => () => h('div', props.nodes()) }
const Blank = { render: () => null }

function toVNodes(nodes, onRender) {
  return nodes.filter(Boolean).map((node) => {
    const key = `${node.kind} ${node.key}`
    const children = () => toVNodes(node.children, onRender)
    if (node.kind === 'text') return h('output', { key }, String(node.value))
    if (node.kind === 'scope') return h(lib.ToolScope, { key, ...node.options }, children)
    if (node.kind === 'kept') {
      return h(KeepAlive, { key }, [node.shown ? h(Page, { nodes: children }) : h(Blank)])
    }
    return h(Hook, { key, node, onRender })
  })
}

export function renderVue(view, { state: initial = {}, provider } = {}) {
  const state = shallowRef(initial)
  const app = { renders: 0 }
  const onRender = () => app.renders++
  const plugins = provider && [
    lib.toolmount({
      registry: provider(initial).registry,
      location: () => provider(state.value).location,
      pending: () => provider(state.value).pending,
      ...('agents' in provider(initial) && { agents: () => provider(state.value).agents }),
    }),
  ]
  const { unmount, container } = render(
    { render: () => h('div', toVNodes(view(state.value), onRender)) },
    { global: { plugins: plugins ?? [] } },
  )
  app.update = (patch) => void (state.value = { ...state.value, ...patch })
  app.set = (patch) => {
    app.update(patch)
    return nextTick()
  }
  app.unmount = () => {
    unmount()
    container.remove()
  }
  return app
}
