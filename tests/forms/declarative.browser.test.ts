import { createRegistry, onToolActivation } from '@toolmount/core'
import { createProvider, createToolForm } from '@toolmount/core/binding'
import { expect, onTestFinished, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import { call, expectLog, expectTools } from '../support/agent.js'
import { control, eachFormBinding, isActive, theButton, theForm } from './renderForm.js'

const PLAIN = '<input name="a" pattern="[a-z]*"><button>Go</button>'
const echo = { declarative: true, autoSubmit: true, onSubmit: (values) => values }

/** The browser rejects a call that it refuses or cancels. */
const attempt = (input, options) =>
  call('book', input, options).catch((error) => ({ rejected: error.message }))
const REJECTED = { rejected: expect.any(String) }

function recordActivations() {
  const seen = []
  onTestFinished(onToolActivation(({ type, tool }) => seen.push(`${type} ${tool}`)))
  return seen
}

eachFormBinding((mount) => {
  test('accidental submit: `toolautosubmit` is "" or absent', async () => {
    const onSubmit = vi.fn((_, { agentInvoked }) => ({ agentInvoked }))
    const app = mount(({ autoSubmit }) => ({ declarative: true, autoSubmit, onSubmit }), PLAIN, {
      autoSubmit: true,
    })
    expect(theForm().getAttribute('toolautosubmit')).toBe('')
    await app.set({ autoSubmit: false })
    expect(theForm().getAttribute('toolautosubmit')).toBe(null)

    const result = call('book', { a: 'x' })
    await expect.poll(isActive).toBe(true)
    expect([
      theForm().matches(':tool-form-active'),
      theButton().matches(':tool-submit-active'),
    ]).toEqual([true, true])
    expect(onSubmit).not.toHaveBeenCalled()
    await userEvent.click(theButton())
    expect(await result).toEqual({ agentInvoked: true })
    await expect.poll(isActive).toBe(false)
    await userEvent.click(theButton())
    expect(onSubmit).toHaveLastReturnedWith({ agentInvoked: false })
  })

  test.each([
    ['too short', { a: 'x' }],
    ['too long', { a: 'toolong' }],
    ['not an email, under novalidate', { b: 'bad' }],
  ])('a value that is %s passes the browser, and is refused', async (_, input) => {
    const onSubmit = vi.fn()
    const markup = '<input name="a" minlength="2" maxlength="4"><input name="b" type="email">'
    mount({ ...echo, onSubmit }, ({ html, form }) =>
      html('form', { ...form.props, noValidate: true }, markup),
    )
    const [path] = Object.keys(input)
    expect(await call('book', input)).toMatchObject({ code: 'invalid_input', issues: [{ path }] })
    expect(onSubmit).not.toHaveBeenCalled()
    expect(await call('book', { a: 'ok', b: 'a@b.example' })).toEqual({ ok: true })
  })

  test('`respondWith` carries a late result, no result, and the message of a throw', async () => {
    const onSubmit = vi
      .fn()
      .mockResolvedValueOnce({ id: 1 })
      .mockResolvedValueOnce()
      .mockRejectedValueOnce(new Error('No table is free.'))
    mount({ ...echo, onSubmit }, PLAIN)
    expect(await call('book')).toEqual({ id: 1 })
    expect(await call('book')).toEqual({ ok: true })
    expect(await call('book')).toMatchObject({
      code: 'outcome_unknown',
      error: expect.stringContaining('No table is free.'),
    })
  })

  test("the form's own handling is answered for, even if it stops the event", async () => {
    const onSubmit = vi.fn((event) => event.preventDefault() ?? event.stopPropagation())
    mount({ declarative: true, autoSubmit: true }, ({ html, form }) =>
      html('form', { ...form.props, onSubmit }, PLAIN),
    )
    expect(await call('book', { a: 'x' })).toEqual({ status: 'submit_requested' })
    expect(onSubmit).toHaveBeenCalledOnce()
    await expect.poll(isActive).toBe(false)
  })

  test('with autoSubmit, `submit` comes before the activation, and the form is active throughout', async () => {
    const seen = recordActivations()
    let finish
    const onSubmit = () => seen.push('submit') && new Promise((resolve) => (finish = resolve))
    mount({ ...echo, onSubmit }, PLAIN)
    const result = call('book', { a: 'x' })
    await expect.poll(() => seen).toEqual(['submit', 'activated book'])
    await expect.poll(isActive).toBe(true)
    finish('done')
    expect(await result).toBe('done')
    await expect.poll(isActive).toBe(false)
  })

  test("the agent's cancel aborts the save, and is announced", async () => {
    const seen = recordActivations()
    const onSubmit = (_, { until }) => until(() => false)
    mount({ ...echo, onSubmit }, PLAIN)
    const agent = new AbortController()
    const result = attempt({ a: 'x' }, { signal: agent.signal })
    await expect.poll(() => seen).toEqual(['activated book'])
    agent.abort()
    expect(await result).toEqual(REJECTED)
    await expect.poll(() => seen).toEqual(['activated book', 'cancelled book'])
    await expect.poll(isActive).toBe(false)
  })

  test('a value that the browser refuses leaves no sign of an agent', async () => {
    const seen = recordActivations()
    mount(echo, PLAIN)
    expect((await attempt({ a: '1' })).rejected).toMatch(/a: Please match/)
    await expect.poll(() => seen).toEqual(['activated book'])
    await expect.poll(isActive).toBe(false)
  })

  test('a guard that the browser would skip keeps the form from being offered', async () => {
    const errors = expectLog('error')
    mount({ ...echo, authorize: () => false }, PLAIN)
    await expect.poll(() => errors.mock.calls.join()).toMatch(/cannot take `authorize`/)
    await expectTools()
  })

  // What follows is the browser's doing, and the docs list it as this mode's limits.

  const changing = ({ h, form, state, bind }) =>
    state.gone
      ? h('p', null)
      : h(
          'form',
          form.props,
          h('input', { ...bind('a'), disabled: state.saving }),
          h('select', { name: 's' }, h('option', { key: state.option }, state.option ?? 'old')),
          state.field && h('input', { name: 'b' }),
          h('button', null),
        )

  test.each([
    // Chromium notices a changed option only when it next looks at a control's attribute.
    [
      'an option changes',
      (app) => app.set({ option: 'new' }).then(() => control('a').setAttribute('value', 'y')),
    ],
    ['a field appears', (app) => app.set({ field: true })],
    ['the description changes', (app) => app.set({ description: 'Another.' })],
    ['the form is reset', () => theForm().reset()],
    ['the form leaves', (app) => app.set({ gone: true })],
  ])('a waiting call is cancelled when %s', async (_, change) => {
    const app = mount(({ description = 'One.' }) => ({ declarative: true, description }), changing)
    const result = attempt({ a: 'x' })
    await expect.poll(isActive).toBe(true)
    await change(app)
    expect(await result).toEqual(REJECTED)
    await app.set({ gone: false })
    await expect.poll(isActive).toBe(false)
  })

  test('a control disabled while saving cancels the call, and the save goes on', async () => {
    let signal
    function onSubmit(_, context) {
      signal = context.signal
      app.update({ saving: true })
      return new Promise(() => {})
    }
    const app = mount({ ...echo, onSubmit }, changing)
    expect(await attempt({ a: 'x' })).toEqual(REJECTED)
    expect(signal.aborted).toBe(false)
  })

  test('a submit button that is disabled until the fill makes the browser refuse', async () => {
    mount({ declarative: true }, '<input name="a"><button disabled>Go</button>')
    expect(await attempt({ a: 'x' })).toEqual(REJECTED)
    expect(control('a').value).toBe('')
  })

  test('dependent selects are checked against the old options', async () => {
    mount(echo, ({ h, form, state, bind }) =>
      h(
        'form',
        form.props,
        h('input', bind('country')),
        h('select', { name: 'city' }, h('option', null, state.country ? 'Bonn' : 'Lyon')),
      ),
    )
    expect((await attempt({ country: 'de', city: 'Bonn' })).rejected).toMatch(/Bonn/)
  })
})

test("a declarative form is not offered under a registry's authorize", async () => {
  const errors = expectLog('error')
  const options = { name: 'book', description: 'Books.', declarative: true }
  const nameOf = (form) => form.toHandle(options, form.store.getSnapshot()).props.toolname
  expect(nameOf(createToolForm({}))).toBe('book')

  const registry = createRegistry({ authorize: () => false })
  const guarded = createToolForm(createProvider(undefined, { registry }))
  guarded.update(options)
  guarded.mount()
  onTestFinished(() => guarded.unmount())
  expect(nameOf(guarded)).toBeUndefined()
  await expect.poll(() => errors.mock.calls.join()).toContain("the registry's `authorize`")
})
