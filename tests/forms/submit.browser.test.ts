import { ToolError } from '@toolmount/core'
import { getRegistry } from '@toolmount/core/binding'
import { expect, onTestFinished, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import { call, expectLog, expectTools, waitForTool } from '../support/agent.js'
import { nextConfirmation } from './nextConfirmation.js'
import { control, eachFormBinding, isActive, theButton, theForm } from './renderForm.js'

const PLAIN =
  '<input name="a"><input name="b"><input type="hidden" name="to" value="1"><button>Go</button>'
const echo = { autoSubmit: true, onSubmit: (values) => values }

eachFormBinding((mount) => {
  test.each([
    [
      'disables its inputs',
      ({ h, form, state, bind }) =>
        h('form', form.props, h('input', { ...bind('a'), disabled: state.saving })),
    ],
    [
      'gives way to a spinner',
      ({ h, form, state, bind }) =>
        state.saving ? h('p', null) : h('form', form.props, h('input', bind('a'))),
    ],
  ])('cancelled save: the agent gets the result of a form that %s', async (_, view) => {
    async function onSubmit({ a }, { signal }) {
      await app.set({ saving: true })
      await call('other')
      return { saved: a, aborted: signal.aborted }
    }
    const app = mount({ autoSubmit: true, onSubmit }, view)
    mount({ name: 'other' }, '')
    expect(await call('book', { a: 'x' })).toEqual({ saved: 'x', aborted: false })
    const tools = await document.modelContext.getTools()
    expect(tools.filter(({ inputSchema }) => inputSchema.properties.a)).toEqual([])
  })

  test('the submit waits for the render, and a button that the fill enables', async () => {
    mount(
      (state) => ({ autoSubmit: true, onSubmit: (values) => ({ values, state }) }),
      ({ h, form, state, bind }) =>
        h(
          'form',
          form.props,
          h('input', bind('ok', 'checkbox')),
          h('button', { name: 'do', value: 'save', disabled: !state.ok }),
        ),
    )
    expect(await call('book', { ok: true })).toEqual({
      values: { ok: true, do: 'save' },
      state: { ok: true },
    })
  })

  const twoButtons = (mark = '') =>
    `<input name="a"><button name="do" value="delete">Delete</button><button name="do" value="save" ${mark}>Save</button>`

  test('of several submit buttons, only the marked one is pressed', async () => {
    mount(echo, twoButtons('data-tool-submit'))
    expect(await call('book', { a: 'x' })).toEqual({ a: 'x', do: 'save' })
  })

  test('with none marked, the form is filled, nobody is asked, and the person chooses', async () => {
    expectLog('warn')
    const [onSubmit, confirm] = [vi.fn(), vi.fn(() => 'Save profile?')]
    mount({ autoSubmit: true, onSubmit, confirm }, twoButtons())
    expect(await call('book', { a: 'x' })).toEqual({ status: 'awaiting_person' })
    expect([control('a').value, isActive()]).toEqual(['x', true])
    expect([confirm.mock.calls, onSubmit.mock.calls]).toEqual([[], []])
    await userEvent.click(document.querySelector('[value="save"]'))
    expect(onSubmit.mock.calls[0][0]).toEqual({ a: 'x', do: 'save' })
  })

  test.each([
    ['brings', (state) => !!state.a],
    ['takes away', (state) => !state.a],
  ])('a fill that %s a second button submits nothing', async (_, hasSecond) => {
    expectLog('warn')
    const onSubmit = vi.fn()
    mount({ autoSubmit: true, onSubmit }, ({ h, form, state, bind }) =>
      h(
        'form',
        form.props,
        h('input', bind('a')),
        hasSecond(state) && h('button', null, 'Delete'),
        h('button', null, 'Save'),
      ),
    )
    expect(await call('book', { a: 'x' })).toEqual({ status: 'awaiting_person' })
    expect(onSubmit).not.toHaveBeenCalled()
  })

  test('in declarative mode, the browser does not get to press Delete', async () => {
    const onSubmit = vi.fn()
    mount({ declarative: true, autoSubmit: true, onSubmit }, twoButtons())
    expect(await call('book', { a: 'x' })).toEqual({ status: 'awaiting_person' })
    expect(control('a').value).toBe('x')
    expect(onSubmit).not.toHaveBeenCalled()
  })

  test.each([
    ['ids', '17', ['17'], []],
    ['rows[]', '1', ['1'], []],
    ['plan', 'gold', 'gold', false],
    ['terms', 'yes', true, false],
  ])('one checkbox %s with the value %s is saved as %j', async (name, value, ticked, unticked) => {
    const onSubmit = vi.fn((values) => values)
    mount(
      { autoSubmit: true, onSubmit },
      `<input type="checkbox" name="${name}" value="${value}"><button>Go</button>`,
    )
    expect(await call('book', { [name]: true })).toEqual({ [name]: ticked })
    await userEvent.click(theButton())
    expect(onSubmit).toHaveLastReturnedWith({ [name]: ticked })
    expect(await call('book', { [name]: false })).toEqual({ [name]: unticked })
  })

  test('a submit button that stays disabled stops an agent as it stops a person', async () => {
    mount(echo, '<input name="a"><button disabled>Go</button>')
    expect((await call('book', { a: 'x' })).error).toMatch(/submit button disabled/)
  })

  test("the app's own submit listener runs, with `onSubmit` or without", async () => {
    const own = vi.fn((event) => event.preventDefault())
    const app = mount(
      ({ onSubmit }) => ({ autoSubmit: true, onSubmit }),
      ({ h, form }) => h('form', { ...form.props, onSubmit: own }),
    )
    expect(await call('book')).toEqual({ status: 'submit_requested' })
    await app.set({ onSubmit: () => 'saved' })
    expect(await call('book')).toBe('saved')
    expect(own).toHaveBeenCalledTimes(2)
  })

  test('with no handling at all, the browser submits the form', async () => {
    mount({ autoSubmit: true }, ({ html, h, form }) =>
      h(
        'dialog',
        { open: true },
        html('form', { ...form.props, method: 'dialog' }, '<button value="sent"></button>'),
      ),
    )
    expect(await call('book')).toEqual({ status: 'submit_requested' })
    expect(document.querySelector('dialog').returnValue).toBe('sent')
    await expectTools()
  })

  test('person and agent share one key for the same values, until a save succeeds', async () => {
    const keys = []
    function onSubmit(_, { idempotencyKey }) {
      if (keys.push(idempotencyKey) < 3) throw new Error('No reply came.')
    }
    mount({ autoSubmit: true, onSubmit }, PLAIN)
    await call('book', { a: 'x' })
    await call('book', { a: 'x' })
    await userEvent.click(theButton())
    await call('book', { a: 'x' })
    expect(keys.map((key) => key === keys[0])).toEqual([true, true, true, false])
  })

  test.each([
    ['another account', { scope: { resetKey: 2 } }],
    ['another confirmation text', { order: 2 }],
  ])('the same values for %s get a new key', async (_, change) => {
    const keys = []
    function onSubmit(_, { idempotencyKey }) {
      keys.push(idempotencyKey)
      throw new Error('No reply came.')
    }
    getRegistry().options.confirm = () => true
    onTestFinished(() => delete getRegistry().options.confirm)
    const app = mount(
      ({ order }) => ({ autoSubmit: true, onSubmit, confirm: order && (() => `Order ${order}`) }),
      PLAIN,
      { order: change.order && 1 },
    )
    await call('book', { a: 'x' })
    await call('book', { a: 'x' })
    await app.set(change)
    await call('book', { a: 'x' })
    expect(keys.map((key) => key === keys[0])).toEqual([true, true, false])
  })

  test("a throw reaches the agent, and the person's retry keeps its key", async () => {
    const errors = expectLog('error')
    const keys = []
    let fails = true
    function onSubmit(_, { idempotencyKey }) {
      keys.push(idempotencyKey)
      if (fails) throw new ToolError('full', 'No table is free.')
    }
    mount({ autoSubmit: true, onSubmit }, PLAIN)
    expect(await call('book', { a: 'x' })).toEqual({
      ok: false,
      code: 'full',
      error: 'No table is free.',
    })
    await userEvent.click(theButton())
    fails = false
    await userEvent.click(theButton())
    await userEvent.click(theButton())
    const [, first, retry, next] = keys
    expect([retry === first, next === first]).toEqual([true, false])
    expect(errors).toHaveBeenCalledOnce()
  })

  test('a person and an agent submitting together save once, whoever is first', async () => {
    let finish
    const onSubmit = vi.fn(() => new Promise((resolve) => (finish = resolve)))
    mount({ autoSubmit: true, onSubmit }, PLAIN)
    const result = call('book', { a: 'x' })
    await vi.waitUntil(() => finish)
    expect(isActive()).toBe(true)
    await userEvent.click(theButton())
    finish({ id: 1 })
    expect(await result).toEqual({ id: 1 })
    await expect.poll(isActive).toBe(false)

    await userEvent.click(theButton())
    expect(await call('book', { a: 'y' })).toMatchObject({ code: 'busy' })
    expect(onSubmit).toHaveBeenCalledTimes(2)
  })

  test('`authorize` refuses before anything is filled, and `rateLimit` counts calls', async () => {
    const authorize = ({ a }) => a !== 'x' || 'Not x.'
    mount({ authorize, rateLimit: { calls: 1, perMs: 1 } }, PLAIN)
    const onInput = vi.fn()
    theForm().addEventListener('input', onInput)
    expect(await call('book', { a: 'x' })).toMatchObject({ code: 'forbidden', error: 'Not x.' })
    expect(onInput).not.toHaveBeenCalled()
    mount({ name: 'limited', rateLimit: { calls: 0, perMs: 1000 } }, '')
    expect(await call('limited')).toMatchObject({ code: 'rate_limited' })
  })

  async function openConfirmation(view = PLAIN) {
    const onSubmit = vi.fn((values) => values)
    const app = mount({ autoSubmit: true, onSubmit, confirm: ({ a }) => `Send ${a}` }, view)
    const opened = nextConfirmation()
    const result = call('book', { a: 'x' })
    return { app, onSubmit, result, ...(await opened) }
  }

  test('the person approves the filled form, and a second call leaves it alone', async () => {
    const { request, answer, result, onSubmit } = await openConfirmation()
    expect((await waitForTool('book')).annotations.consequentialHint).toBe(true)
    expect([request.title, control('a').value]).toEqual(['Send x', 'x'])
    expect(await call('book', { a: 'y' })).toMatchObject({ code: 'busy' })
    expect(onSubmit).not.toHaveBeenCalled()
    answer(true)
    expect(await result).toEqual({ a: 'x', b: '', to: '1' })
  })

  test('declining puts the form back', async () => {
    const { answer, result, onSubmit } = await openConfirmation()
    answer(false)
    expect(await result).toMatchObject({ code: 'declined' })
    expect(control('a').value).toBe('')
    expect(onSubmit).not.toHaveBeenCalled()
  })

  test('a hidden value that changes under the confirmation makes it stale', async () => {
    const { answer, result, onSubmit } = await openConfirmation()
    control('to').value = '2'
    answer(true)
    expect(await result).toMatchObject({ code: 'stale' })
    expect(onSubmit).not.toHaveBeenCalled()
  })

  test('an edit under the confirmation makes it stale, and the form stays as it is', async () => {
    const { answer, result, onSubmit } = await openConfirmation()
    await userEvent.fill(control('b'), 'mine')
    answer(true)
    expect(await result).toMatchObject({ code: 'stale' })
    expect([control('a').value, control('b').value]).toEqual(['x', 'mine'])
    expect(onSubmit).not.toHaveBeenCalled()
  })

  test("the person's own submit under the confirmation is the only one", async () => {
    const { answer, result, onSubmit } = await openConfirmation()
    await userEvent.click(theButton())
    answer(true)
    expect(await result).toMatchObject({ code: 'stale' })
    expect(onSubmit).toHaveBeenCalledOnce()
  })

  const submitsItself = ({ h, form }) =>
    h(
      'form',
      { ...form.props, onInput: ({ target }) => target.form.requestSubmit() },
      h('input', { name: 'a' }),
    )

  test('a form that submits itself on each change waits for the approval', async () => {
    const { answer, result, onSubmit } = await openConfirmation(submitsItself)
    expect(onSubmit).not.toHaveBeenCalled()
    answer(true)
    expect(await result).toEqual({ a: 'x' })
    expect(onSubmit).toHaveBeenCalledOnce()
  })

  test('without autoSubmit, a form that submits itself on each change goes on doing so', async () => {
    const onSubmit = vi.fn(() => new Promise(() => {}))
    mount({ onSubmit }, submitsItself)
    expect(await call('book', { a: 'x' })).toEqual({ status: 'awaiting_person' })
    expect(onSubmit).toHaveBeenCalledOnce()
  })

  test('a form that leaves withdraws its confirmation', async () => {
    const { app, result } = await openConfirmation(({ h, html, form, state }) =>
      state.gone ? h('p', null) : html('form', form.props, PLAIN),
    )
    await app.set({ gone: true })
    expect(await result).toMatchObject({ code: 'cancelled' })
  })

  test('a retry of a confirmed submit that timed out joins it', async () => {
    let finish
    const onSubmit = vi.fn(() => new Promise((resolve) => (finish = resolve)))
    const confirm = vi.fn(() => 'Send')
    const app = mount(
      ({ timeoutMs }) => ({ autoSubmit: true, confirm, onSubmit, timeoutMs }),
      PLAIN,
      { timeoutMs: 20 },
    )
    void nextConfirmation().then(({ answer }) => answer(true))
    expect(await call('book', { a: 'x' })).toMatchObject({ code: 'outcome_unknown' })
    await app.set({ timeoutMs: undefined })
    confirm.mockClear()
    const retry = call('book', { a: 'x' })
    await vi.waitUntil(() => confirm.mock.calls.length)
    finish({ id: 1 })
    expect(await retry).toEqual({ id: 1 })
    expect(onSubmit).toHaveBeenCalledOnce()
  })
})
