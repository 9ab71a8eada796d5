import { render } from '@testing-library/react/pure'
import * as lib from '@toolmount/react'
import { Activity, Fragment, StrictMode, useLayoutEffect, useState } from 'react'
import { flushSync } from 'react-dom'

const hooks = {
  tool: lib.useTool,
  tools: lib.useTools,
  context: lib.useToolContext,
  pending: lib.useToolPending,
  navigation: lib.useNavigationTool,
  draft: lib.useDraft,
  list: lib.useListTool,
  status: lib.useToolStatus,
  activity: lib.useToolActivity,
  confirmation: lib.useConfirmation,
  agent: lib.usePageAgent,
  available: lib.useAvailableTools,
}

function Hook({ node, onRender }) {
  const result = hooks[node.kind](node.options)
  onRender()
  useLayoutEffect(() => {
    if (node.probe) node.probe.current = result
  })
  return node.kind === 'draft' ? <output>{JSON.stringify(result.values)}</output> : null
}

function toElements(nodes, onRender) {
  return nodes.filter(Boolean).map((node) => {
    const key = `${node.kind} ${node.key}`
    const children = node.children && toElements(node.children, onRender)
    if (node.kind === 'text') return <output key={key}>{node.value}</output>
    if (node.kind === 'scope')
      return <lib.ToolScope key={key} {...node.options} children={children} />
    if (node.kind === 'kept') {
      return <Activity key={key} mode={node.shown ? 'visible' : 'hidden'} children={children} />
    }
    return <Hook key={key} node={node} onRender={onRender} />
  })
}

export const renderReact =
  ({ strict }) =>
  (view, { state: initial = {}, provider } = {}) => {
    const app = { renders: 0 }

    function App() {
      const [state, setState] = useState(initial)
      app.update = (patch) => setState((old) => ({ ...old, ...patch }))
      const children = toElements(view(state), () => app.renders++)
      return provider ? <lib.ToolProvider {...provider(state)} children={children} /> : children
    }

    const { unmount } = render(<App />, { wrapper: strict ? StrictMode : Fragment })
    app.set = async (patch) => flushSync(() => app.update(patch))
    app.unmount = unmount
    return app
  }
