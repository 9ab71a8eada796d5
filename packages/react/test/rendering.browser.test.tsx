import { act, cleanup, render } from '@testing-library/react/pure'
import { createRegistry, ToolProvider, useTool, useToolRegistry } from '@toolmount/react'
import { startTransition, Suspense, use, useEffect, useState } from 'react'
import { afterEach, expect, test, vi } from 'vitest'
import { call, execute, expectTools, toolNames, waitForTool } from '../../../tests/support/agent.js'

afterEach(() => {
  vi.useRealTimers()
  cleanup()
})

const never = new Promise(() => {})
const Suspend = ({ on }) => use(on)
const shown = () => document.body.innerText.trim()

/** `change` decides how the tool sets the state, and `view` what the state shows. */
function Page({ change, view }) {
  const [value, setValue] = useState(0)
  useTool({ name: 'act', description: 'Acts.', execute: () => change(() => setValue(value + 1)) })
  useTool({ name: 'read', description: 'Reads.', effect: 'read', execute: () => value })
  return view(value)
}
const renderPage = (props) => render(<Page {...props} />, { wrapper: ToolProvider })

test('early answer: a slow transition is in the DOM when the call answers', async () => {
  function SlowRow() {
    // Enough work that React spreads the render over many tasks.
    for (const end = performance.now() + 3; performance.now() < end;);
    return null
  }
  const rows = (value) => Array.from({ length: value * 100 }, (_, key) => <SlowRow key={key} />)
  renderPage({ change: startTransition, view: (value) => [`filter ${value}`, rows(value)] })
  await call('act')
  expect(shown()).toBe('filter 1')
})

test.each([
  ['a transition', startTransition],
  [
    'a transition begun after an await',
    (set) => Promise.resolve().then(() => startTransition(set)),
  ],
  ['a fallback', (set) => set()],
])('the answer waits for data behind %s', async (_, change) => {
  let data
  const load = () => (data ??= new Promise((resolve) => setTimeout(resolve, 80, 'loaded')))
  renderPage({
    change,
    view: (value) => <Suspense fallback="…">{value ? <Suspend on={load()} /> : 'old'}</Suspense>,
  })
  await call('act')
  expect(shown()).toBe('loaded')
})

test('the answer waits for state that effects go on to set', async () => {
  function Chain({ to }) {
    const [step, setStep] = useState(0)
    useEffect(() => void (step < to && setStep(step + 1)), [step, to])
    return step
  }
  render(<Page change={(set) => set()} view={(value) => <Chain to={value * 8} />} />)
  await call('act')
  expect(shown()).toBe('8')
})

test('a render that never commits gets a bounded answer, and never gives the handler', async () => {
  renderPage({
    change: startTransition,
    view: (value) => <Suspense>{value ? <Suspend on={never} /> : 'old'}</Suspense>,
  })
  expect(await call('act')).toEqual({ ok: true })
  expect(await call('read')).toBe(0)
})

test('a fallback that was there before the call does not delay it', async () => {
  const stuck = (
    <Suspense>
      <Suspend on={never} />
    </Suspense>
  )
  await act(async () =>
    renderPage({
      change: (set) => set(),
      view: (value) => (
        <>
          {value}
          {stuck}
        </>
      ),
    }),
  )
  const handle = await waitForTool('act')
  // With the clock stopped, only a page that is done can answer.
  vi.useFakeTimers({ toFake: ['Date'] })
  await execute(handle)
  expect(shown()).toBe('1')
})

test('a tool is not listed before its component is shown', async () => {
  const data = Promise.withResolvers()
  render(
    <Suspense>
      <Page view={() => null} />
      <Suspend on={data.promise} />
    </Suspense>,
  )
  expect(await toolNames()).toEqual([])
  data.resolve('loaded')
  await expectTools('act', 'read')
})

test('useToolRegistry gives the nearest registry', () => {
  const registry = createRegistry()
  const Probe = () => String(useToolRegistry() === registry)
  render(
    <>
      <Probe />
      <ToolProvider registry={registry}>
        <ToolProvider location="/">
          <Probe />
        </ToolProvider>
      </ToolProvider>
    </>,
  )
  expect(shown()).toBe('falsetrue')
})
