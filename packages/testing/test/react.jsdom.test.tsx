import { act, cleanup, render, screen } from '@testing-library/react'
import userEvent from '@testing-library/user-event'
import { ToolProvider, useDraft, useTool, useToolActivity, useToolStatus } from '@toolmount/react'
import { createTestAgent } from '@toolmount/testing'
import { act as reactAct, startTransition, useState } from 'react'
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest'
import * as z from 'zod'

const Note = z.object({ text: z.string() })
let setOwnState

function Notes() {
  const [count, setCount] = useState(0)
  const [sent, setSent] = useState('')
  setOwnState = setSent
  useTool({
    name: 'add_one',
    description: 'Count one more.',
    execute: () => startTransition(() => setCount(count + 1)),
  })
  const note = useDraft({
    schema: Note,
    prepare: { name: 'prepare_note', description: 'Write a note.' },
    commit: {
      name: 'send_note',
      description: 'Send the note.',
      confirm: ({ text }) => `Send "${text}"`,
      execute: async ({ text }) => setSent(await text),
    },
  })
  const { registered, running } = useToolStatus('add_one')
  return (
    <>
      <p>count {count}</p>
      <p>sent {sent}</p>
      <p>{running ? 'running' : `registered ${registered}`}</p>
      <p>{useToolActivity().length} events</p>
      <input
        value={note.values?.text ?? ''}
        onChange={(e) => note.edit({ text: e.target.value })}
      />
      <button onClick={() => setCount(10)}>Ten</button>
    </>
  )
}

let agent, errors
const open = () => render(<Notes />, { wrapper: ToolProvider })

beforeEach(() => {
  globalThis.IS_REACT_ACT_ENVIRONMENT = true
  errors = vi.spyOn(console, 'error').mockImplementation(() => {})
})

afterEach(async () => {
  // In this order the components see the agent leave.
  agent.dispose()
  await Promise.resolve()
  cleanup()
  vi.useRealTimers()
  expect(errors.mock.calls).toEqual([])
  await expect.poll(() => globalThis.IS_REACT_ACT_ENVIRONMENT).toBe(true)
})

describe.each(['real', 'fake'])('with %s timers', (timers) => {
  beforeEach(() => void (timers === 'fake' && vi.useFakeTimers()))

  test.each(['before', 'after'])('an agent made %s the render causes no warning', async (when) => {
    if (when === 'after') open()
    agent = createTestAgent()
    if (when === 'before') open()
    // Registration reaches the status hook here, outside any step of the agent.
    for (let tick = 0; tick < 5; tick++) await Promise.resolve()
    screen.getByText('registered true')

    await Promise.all([agent.call('add_one'), agent.call('add_one')])
    screen.getByText('count 2')
    const { draftId } = await agent.call('prepare_note', { text: 'Hello' })
    screen.getByDisplayValue('Hello')
    const sending = agent.call('send_note', { draftId })
    expect(await agent.confirmation()).toMatchObject({ tool: 'send_note', title: 'Send "Hello"' })
    await agent.approve()
    expect(await sending).toEqual({ ok: true })
    screen.getByText('sent Hello')
  })

  test.each([
    ["Testing Library's", act],
    ["React's", reactAct],
  ])('a call inside %s act does not wait for a render that act holds back', async (_, act) => {
    agent = createTestAgent()
    open()
    await agent.list()
    const startedAt = vi.getRealSystemTime()
    await act(() => agent.call('add_one'))
    screen.getByText('count 1')
    // Waiting for that render would use up the whole limit, on real time whatever the timers.
    expect(vi.getRealSystemTime() - startedAt).toBeLessThan(1950)
  })

  test('a call may start inside act and answer outside it', async () => {
    agent = createTestAgent()
    open()
    const { draftId } = await agent.call('prepare_note', { text: 'Hello' })
    let sending
    await act(async () => void (sending = agent.call('send_note', { draftId })))
    await agent.approve()
    await sending
    screen.getByText('sent Hello')
  })

  test('disposing with a call pending cancels it', async () => {
    agent = createTestAgent()
    open()
    const sending = agent.call('send_note', await agent.call('prepare_note', { text: 'Hello' }))
    await agent.confirmation()
    agent.dispose()
    expect(await sending).toMatchObject({ code: 'cancelled' })
  })
})

test('a call stays pending across user-event steps, and may answer in the middle of one', async () => {
  agent = createTestAgent()
  open()
  const { draftId } = await agent.call('prepare_note', { text: 'Hello' })
  const sending = agent.call('send_note', { draftId })
  await agent.confirmation()
  await userEvent.click(screen.getByText('Ten'))
  await userEvent.type(screen.getByRole('textbox'), '!')
  const typing = userEvent.type(screen.getByRole('textbox'), ' And a good deal more.', { delay: 5 })
  await agent.approve()
  expect(await sending).toMatchObject({ code: 'stale' })
  await typing
  screen.getByText('count 10')
  expect(globalThis.IS_REACT_ACT_ENVIRONMENT).toBe(true)
})

test("the app's own update outside act still warns", async () => {
  agent = createTestAgent()
  open()
  await agent.call('add_one')
  setOwnState('by the app')
  expect(errors.mock.calls[0][0]).toContain('not wrapped in act')
  errors.mockClear()
})
