import { ToolProvider, useTool } from '@toolmount/react'
import { Component, startTransition, Suspense, use, useState, ViewTransition } from 'react'
import { createRoot } from 'react-dom/client'
import { MemoryRouter, useLocation } from 'react-router'
import { expect, onTestFinished, test, vi } from 'vitest'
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

test('so does one that no boundary catches', async () => {
  const root = createRoot(createContainer(), { onUncaughtError() {} })
  root.render(<ToolProvider children={<Fragile />} />)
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
