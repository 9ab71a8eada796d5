import { act, render } from '@testing-library/react/pure'
import { usePageAgent, useTool, useToolStatus } from '@toolmount/react'
import { StrictMode, Suspense, use, useEffect } from 'react'
import { expect, onTestFinished, test, vi } from 'vitest'

// jsdom has no WebMCP.

test('a call from an effect runs once under StrictMode, and claims no WebMCP', async () => {
  const execute = vi.fn(() => 'done')
  const answers = []
  function Chat() {
    useTool({ name: 'save', description: 'Saves.', execute })
    const agent = usePageAgent()
    useEffect(() => void answers.push(agent.call('save', {}, { id: 'a' })), [agent])
    return String(useToolStatus('save').supported)
  }
  const { container, unmount } = render(<Chat />, { wrapper: StrictMode })
  onTestFinished(unmount)
  expect(await Promise.all(answers)).toEqual(['done', 'done'])
  expect(execute).toHaveBeenCalledOnce()
  expect(container.textContent).toBe('false')
})

test('stays connected while a boundary above it shows its fallback', async () => {
  let agent
  function Chat() {
    const own = usePageAgent()
    useEffect(() => void (agent = own))
    return null
  }
  function Layout({ children }) {
    useTool({ name: 'ping', description: 'Answers.', execute: () => 'pong' })
    return <Suspense fallback="Loading">{children}</Suspense>
  }
  const never = new Promise(() => {})
  const Slow = () => use(never)
  const app = (isSlow) => (
    <Layout>
      <Chat />
      {isSlow && <Slow />}
    </Layout>
  )
  const { container, rerender, unmount } = render(app(false))
  onTestFinished(unmount)
  await act(async () => rerender(app(true)))
  await expect.poll(() => container.textContent).toBe('Loading')
  expect(await agent.call('ping')).toBe('pong')
})
