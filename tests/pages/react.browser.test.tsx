import { createRegistry, ToolProvider, useTool } from '@toolmount/react'
import {
  Component,
  Fragment,
  startTransition,
  StrictMode,
  Suspense,
  use,
  useState,
  ViewTransition,
} from 'react'
import { createRoot } from 'react-dom/client'
import { createMemoryRouter, MemoryRouter, useLocation } from 'react-router'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { createContainer, mountReact } from '../forms/renderForm.js'
import { call, expectLog, toolNames, waitForTool } from '../support/agent.js'

function Tool({ name = 'act', execute = () => {}, ...options }) {
  useTool({ name, description: 'A tool.', execute, ...options })
  return <p>{name}</p>
}

class Boundary extends Component {
  state = {}
  static getDerivedStateFromError = (error) => ({ error })
  componentDidCatch(_, info) {
    this.setState({ info })
  }
  render() {
    return this.state.error ? <p>Sorry</p> : this.props.children
  }
}

function Broken() {
  throw new Error('A render error')
}

function Fragile(options) {
  const [isBroken, setBroken] = useState(false)
  useTool({ name: 'act', description: 'A tool.', execute: () => setBroken(true), ...options })
  return isBroken ? <Broken /> : null
}

const show = (children) => mountReact(<ToolProvider>{children}</ToolProvider>)

test('leave animation: the page behind a <ViewTransition> is there at the answer', async () => {
  function App() {
    const [step, setStep] = useState(0)
    return (
      <>
        <Tool execute={() => startTransition(() => setStep(step + 1))} />
        <ViewTransition key={step}>
          <Tool name={`step_${step}`} />
        </ViewTransition>
      </>
    )
  }
  show(<App />)
  for (let step = 1; step <= 4; step++) {
    await call('act')
    expect(await toolNames()).toEqual(['act', `step_${step}`])
  }
})

test.each([
  ['no `result`', {}],
  ['a `result`', { result: () => 'rows' }],
])('a render error that removes a tool with %s fails its call', async (_, options) => {
  expectLog('error')
  show(<Boundary children={<Fragile {...options} />} />)
  expect(await call('act')).toMatchObject({
    code: 'failed',
    error: expect.stringMatching(/render/),
  })
})

test.each([
  ['a provider', ToolProvider],
  ['no provider', Fragment],
])('so does one that no boundary catches, with %s', async (_, Wrapper) => {
  const root = createRoot(createContainer(), { onUncaughtError() {} })
  root.render(<Wrapper children={<Fragile />} />)
  expect(await call('act')).toMatchObject({ code: 'failed' })
})

test('an error elsewhere, earlier, or within the next page fails no call', async () => {
  expectLog('error')
  function App() {
    const [step, setStep] = useState(0)
    return (
      <>
        <Boundary children={step > 0 && <Broken />} />
        {step < 2 ? <Tool execute={() => setStep(step + 1)} /> : <Boundary children={<Broken />} />}
      </>
    )
  }
  show(<App />)
  expect([await call('act'), await call('act')]).toEqual([{ ok: true }, { ok: true }])
  expect(await toolNames()).toEqual([])
})

test('a tool that Suspense hides for a moment still answers with its `result`', async () => {
  function Table({ rows, load }) {
    const shown = rows && use(rows)
    return <Tool execute={load} result={() => shown} />
  }
  function App() {
    const [rows, setRows] = useState()
    const load = () => setRows(new Promise((resolve) => setTimeout(resolve, 50, ['new'])))
    return <Suspense fallback="Loading" children={<Table rows={rows} load={load} />} />
  }
  show(<App />)
  expect(await call('act')).toEqual(['new'])
})

test.each(['/', '/inbox'])('second root: one that stays at %s delays no call', async (path) => {
  const start = location.href
  history.replaceState(null, '', '/')
  onTestFinished(() => history.replaceState(null, '', start))
  const Widget = () => <ToolProvider location={useLocation().pathname} />
  mountReact(<MemoryRouter initialEntries={[path]} children={<Widget />} />)
  show(<Tool execute={() => history.replaceState(null, '', '/next')} />)
  await waitForTool('act')

  // With the clock stopped, a wait that only its limit can end would never end.
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() })
  onTestFinished(() => void vi.useRealTimers())
  expect(await call('act')).toEqual({ ok: true })
})

const later = (value) => new Promise((resolve) => setTimeout(resolve, 80, value))

/** Its tool starts a transition that takes a while, and answers with what is then shown. */
function SlowTable(options) {
  const [rows, setRows] = useState()
  const shown = rows ? use(rows) : 'old'
  const execute = () => startTransition(() => setRows(later('new')))
  return <Tool execute={execute} result={() => shown} {...options} />
}

const inShadowRoot = (mode) =>
  createContainer().attachShadow({ mode }).appendChild(document.createElement('div'))

function renderInto(container, element) {
  const root = createRoot(container)
  root.render(element)
  onTestFinished(() => root.unmount())
}

describe('with no provider', () => {
  test.each([
    ['an element', createContainer],
    ['a shadow root', () => inShadowRoot('open')],
  ])('`result` waits for a slow transition in %s, beside another root', async (_, container) => {
    mountReact(<Tool name="other" />)
    renderInto(container(), <StrictMode children={<SlowTable />} />)
    expect(await call('act')).toBe('new')
  })

  test('a root that is out of reach fails `result`, and no other call', async () => {
    const warn = expectLog('warn')
    const result = vi.fn()
    const tools = [<SlowTable key="slow" result={result} />, <Tool key="plain" name="plain" />]
    renderInto(inShadowRoot('closed'), tools)
    expect(await call('plain')).toEqual({ ok: true })
    expect(await call('act')).toMatchObject({
      code: 'failed',
      error: expect.stringMatching(/cannot tell/),
    })
    expect(result).not.toHaveBeenCalled()
    expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('<ToolProvider>'))
  })

  test('a read searches the page for its root only when the tools have changed', async () => {
    vi.spyOn(console, 'warn').mockImplementation(() => {})
    renderInto(inShadowRoot('closed'), <Tool effect="read" />)
    await call('act')
    const search = vi.spyOn(document, 'querySelectorAll')
    expect(await call('act')).toEqual({ ok: true })
    expect(search).not.toHaveBeenCalled()
  })
})

test('a provider reaches a root in a closed shadow root', async () => {
  const container = inShadowRoot('closed')
  renderInto(container, <ToolProvider children={<SlowTable />} />)
  expect(await call('act')).toBe('new')
})

describe('changed internals', () => {
  test('a React that hides its tree fails `result`, and warns', async () => {
    const warn = expectLog('warn')
    const root = show(<SlowTable />)
    let fiber = root._internalRoot.current
    while (!fiber.stateNode?._reactInternals) fiber = fiber.child
    delete fiber.stateNode._reactInternals
    expect(await call('act')).toMatchObject({ code: 'failed' })
    expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('version of React'))
  })

  test('so does a router whose state has another shape', async () => {
    const warn = expectLog('warn')
    const router = createMemoryRouter([{ path: '/', Component: () => null }])
    onTestFinished(() => router.dispose())
    show(<SlowTable router={{ ...router, state: { transition: 'idle' } }} />)
    expect(await call('act')).toMatchObject({ code: 'failed' })
    expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('version of the router'))
  })
})

test.each([
  ['a pending status', { state: { status: 'pending' }, subscribe: () => () => {} }],
  ['a loading navigation', { state: { navigation: { state: 'loading' } } }],
])('a prop named `router` with %s holds up no commit', async (_, router) => {
  const Device = ({ children }) => children
  const commit = <Tool effect="commit" confirm={() => 'Restart?'} result={() => 'restarted'} />
  const registry = createRegistry({ confirm: () => true })
  mountReact(
    <Device router={router} children={<ToolProvider {...{ registry }} children={commit} />} />,
  )
  expect(await call('act')).toBe('restarted')
})
