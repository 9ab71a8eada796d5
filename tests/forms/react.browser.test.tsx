import { useToolForm } from '@toolmount/react'
import { Activity, createRef, startTransition, useActionState, useState } from 'react'
import { createPortal, flushSync } from 'react-dom'
import { hydrateRoot } from 'react-dom/client'
import { renderToString } from 'react-dom/server'
import { useForm } from 'react-hook-form'
import { createMemoryRouter, Form, RouterProvider } from 'react-router'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import { hasUnsentEdit } from '../commit/modelSupport.js'
import { call, expectLog, expectTools } from '../support/agent.js'
import { BLANK, BOOKING } from './everyControl.js'
import { control, createContainer, mountReact, theButton, theForm } from './renderForm.js'

const REQUESTED = { status: 'submit_requested' }
const ENTRIES =
  'name=Ada&guests=4&note=Hi&room=yard&sides=rice&sides=peas&terms=on&diets=vegan&diets=halal&seat=out'

/** `bind(name, value)` gives each control its props. */
function Controls({ bind = (name) => ({ name }) }) {
  const box = (type, name, value) => <input type={type} value={value} {...bind(name, value)} />
  return (
    <>
      <input {...bind('name')} />
      <input type="number" {...bind('guests')} />
      <textarea {...bind('note')} />
      <select {...bind('room')}>
        <option>bar</option>
        <option>yard</option>
      </select>
      <select multiple {...bind('sides')}>
        <option>rice</option>
        <option>peas</option>
      </select>
      <input type="checkbox" {...bind('terms')} />
      {box('checkbox', 'diets', 'vegan')}
      {box('checkbox', 'diets', 'halal')}
      {box('radio', 'seat', 'in')}
      {box('radio', 'seat', 'out')}
      <button>Go</button>
    </>
  )
}

function nextValue(old, { type, value, checked, selectedOptions }) {
  if (type === 'select-multiple') return [...selectedOptions].map((option) => option.value)
  if (type !== 'checkbox') return type === 'number' ? Number(value) : value
  if (!Array.isArray(old)) return checked
  return checked ? [...old, value] : old.filter((each) => each !== value)
}

describe.each([false, true])('declarative: %s', (declarative) => {
  const useBooking = (options) =>
    useToolForm({ name: 'book', description: 'Books.', autoSubmit: true, declarative, ...options })

  test('lost checkbox: a controlled form has every value in its state at submit', async () => {
    function App() {
      const [state, setState] = useState(BLANK)
      const form = useBooking({ onSubmit: () => state })
      const bind = (name, value) => ({
        name,
        ...(name === 'terms'
          ? { checked: state.terms }
          : value
            ? { checked: [state[name]].flat().includes(value) }
            : { value: state[name] }),
        // It reads its own render's state, so two changes with no render between lose one.
        onChange: ({ target }) => setState({ ...state, [name]: nextValue(state[name], target) }),
      })
      return (
        <form {...form.props}>
          <Controls bind={bind} />
        </form>
      )
    }
    mountReact(<App />)
    expect(await call('book', BOOKING)).toEqual(BOOKING)
    const cleared = { terms: false, diets: ['halal'], seat: 'in' }
    expect(await call('book', cleared)).toEqual({ ...BOOKING, ...cleared })
  })

  test("an uncontrolled form gives every value, and keeps the app's `ref`", async () => {
    const ref = createRef()
    function App() {
      const form = useBooking({ onSubmit: (values) => values })
      return (
        <form ref={ref} {...form.props}>
          <Controls />
        </form>
      )
    }
    mountReact(<App />)
    expect(await call('book', BOOKING)).toEqual(BOOKING)
    expect(ref.current).toBe(theForm())
  })

  test('a React 19 action gets every value, and the agent an answer', async () => {
    function App() {
      const [saved, action] = useActionState(async (_, data) => `${new URLSearchParams(data)}`, '')
      return (
        <form {...useBooking().props} action={action} title={saved}>
          <Controls />
        </form>
      )
    }
    mountReact(<App />)
    expect(await call('book', BOOKING)).toEqual(REQUESTED)
    await expect.poll(() => theForm().title).toBe(ENTRIES)
  })

  test("react-router's <Form> gets every value, and the agent an answer", async () => {
    const action = vi.fn(({ request }) => request.text())
    function Page() {
      return (
        <Form method="post" {...useBooking().props}>
          <Controls />
        </Form>
      )
    }
    mountReact(
      <RouterProvider router={createMemoryRouter([{ path: '/', Component: Page, action }])} />,
    )
    expect(await call('book', BOOKING)).toEqual(REQUESTED)
    await vi.waitFor(() => expect(action).toHaveResolvedWith(ENTRIES))
  })

  test('react-hook-form gets every value', async () => {
    const save = vi.fn()
    function App() {
      const { register, handleSubmit } = useForm({ defaultValues: BLANK })
      return (
        <form {...useBooking().props} onSubmit={handleSubmit((values) => save(values))}>
          <Controls bind={(name) => register(name, { valueAsNumber: name === 'guests' })} />
        </form>
      )
    }
    mountReact(<App />)
    expect(await call('book', BOOKING)).toEqual(REQUESTED)
    await expect.poll(() => save.mock.calls).toEqual([[BOOKING]])
  })

  test("a box's handlers run once for an agent, and once for a person", async () => {
    const [onClick, onChange] = [vi.fn(), vi.fn()]
    function App() {
      return (
        <form {...useBooking({ onSubmit() {} }).props}>
          <input type="checkbox" name="a" {...{ onClick, onChange }} />
        </form>
      )
    }
    mountReact(<App />)
    await call('book', { a: true })
    await userEvent.click(control('a'))
    expect([onClick.mock.calls.length, onChange.mock.calls.length, control('a').checked]).toEqual([
      2,
      2,
      false,
    ])
  })

  test('a form under a hidden <Activity> is not listed', async () => {
    function Booking() {
      return <form {...useBooking().props} />
    }
    const page = (mode) => (
      <Activity mode={mode}>
        <Booking />
      </Activity>
    )
    const root = mountReact(page('visible'))
    await expectTools('book')
    flushSync(() => root.render(page('hidden')))
    await expectTools()
    flushSync(() => root.render(page('visible')))
    await expectTools('book')
  })

  test('a form rendered on a server hydrates cleanly and works', async () => {
    const errors = expectLog('error')
    function App() {
      return (
        <form {...useBooking({ onSubmit: (values) => values }).props}>
          <input name="a" />
        </form>
      )
    }
    const container = createContainer()
    container.innerHTML = renderToString(<App />)
    const root = hydrateRoot(container, <App />)
    onTestFinished(() => root.unmount())
    await vi.waitUntil(() => theForm().dataset.toolForm)
    expect(await call('book', { a: 'x' })).toEqual({ a: 'x' })
    expect(errors).not.toHaveBeenCalled()
  })
})

test('state that a fill sets in a transition is current at submit', async () => {
  function App() {
    const [query, setQuery] = useState('')
    const form = useToolForm({
      name: 'book',
      description: 'Books.',
      autoSubmit: true,
      onSubmit: () => ({ query }),
    })
    return (
      <form {...form.props}>
        <input name="a" onChange={({ target }) => startTransition(() => setQuery(target.value))} />
      </form>
    )
  }
  mountReact(<App />)
  expect(await call('book', { a: 'x' })).toEqual({ query: 'x' })
})

test("another form in a portal does not run this form's `onSubmit`", async () => {
  const [onSubmit, inner] = [vi.fn(), vi.fn((event) => event.preventDefault())]
  const outside = createContainer()
  function App() {
    const form = useToolForm({ name: 'book', description: 'Books.', onSubmit })
    return (
      <form {...form.props}>
        {createPortal(
          <form onSubmit={inner}>
            <button>Go</button>
          </form>,
          outside,
        )}
      </form>
    )
  }
  mountReact(<App />)
  await userEvent.click(theButton())
  expect([inner.mock.calls.length, onSubmit.mock.calls.length]).toEqual([1, 0])
})

describe('a submit that react-hook-form refuses, with no mark on the field', () => {
  async function mountRefusing() {
    const onSubmit = vi.fn()
    function Booking() {
      const { register, handleSubmit } = useForm()
      const form = useToolForm({ name: 'book', description: 'Books.', autoSubmit: true })
      return (
        <form {...form.props} onSubmit={handleSubmit(onSubmit)}>
          <input aria-label="Name" {...register('name', { minLength: 2 })} />
          <button>Book</button>
        </form>
      )
    }
    mountReact(<Booking />)
    await expectTools('book')
    return onSubmit
  }

  test.each([
    ['the button', () => userEvent.click(theButton())],
    ['Enter', () => userEvent.keyboard('{Enter}')],
  ])("leaves the person's edit unsent, by %s", async (_, submit) => {
    const onSubmit = await mountRefusing()
    await userEvent.fill(control('name'), 'A')
    await submit()
    await expect.poll(hasUnsentEdit).toBe(true)
    await userEvent.fill(control('name'), 'Ada')
    await submit()
    await expect.poll(() => onSubmit).toHaveBeenCalledOnce()
    expect(hasUnsentEdit()).toBe(false)
  })

  test("is `invalid_input` for an agent's", async () => {
    const onSubmit = await mountRefusing()
    const refusal = await call('book', { name: 'A' })
    expect(refusal).toMatchObject({ code: 'invalid_input', issues: [{ path: 'name' }] })
    expect(await call('book', { name: 'Ada' })).toEqual(REQUESTED)
    expect(onSubmit).toHaveBeenCalledOnce()
  })
})
