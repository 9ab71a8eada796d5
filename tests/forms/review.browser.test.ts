// What the person sees of an agent's changes to a tool form, and how they take them back.
import { expect, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import { failure } from '../commit/support.js'
import { call, waitForTool } from '../support/agent.js'
import { nextConfirmation } from './nextConfirmation.js'
import { control, eachFormBinding, theButton, theForm } from './renderForm.js'

const RECORD = { city: 'Oslo', note: '', size: 's', gift: false, password: '' }

eachFormBinding((mount) => {
  async function open(options) {
    let handle
    const view = ({ h, form, bind }) => {
      handle = form
      void form.changes
      const sizes = [h('option', { value: 's' }, 'Small'), h('option', { value: 'l' }, 'Large')]
      return h(
        'form',
        form.props,
        h('label', null, 'Home town', h('input', bind('city'))),
        h('input', bind('note')),
        h('select', bind('size'), ...sizes),
        h('input', bind('gift', 'checkbox')),
        h('input', bind('password', 'password')),
        h('button', null, 'Save'),
      )
    }
    const app = mount(options, view, RECORD)
    await waitForTool('book')
    const expectFields = (...fields) =>
      expect.poll(() => handle.changes.map(({ field }) => field)).toEqual(fields)
    return { app, form: () => handle, expectFields }
  }

  test("revert puts the app's state back, and counts as the person's edit", async () => {
    const { app, form, expectFields } = await open({ onSubmit() {} })
    await call('book', { city: 'Rome', note: 'Theirs', size: 'l', gift: true })
    await call('book', { city: 'Paris' })
    expect(form().changes).toEqual([
      { field: 'city', from: 'Oslo', to: 'Paris' },
      { field: 'note', from: '', to: 'Theirs' },
      { field: 'size', from: 's', to: 'l' },
      { field: 'gift', from: false, to: true },
    ])
    await userEvent.fill(control('note'), 'Mine')
    form().revert('city')
    await expectFields('size', 'gift')
    expect(app.state).toMatchObject({ city: 'Oslo', size: 'l' })
    form().revert()
    form().revert()
    await expectFields()
    expect(app.state).toEqual({ ...RECORD, note: 'Mine' })
    expect(await call('book', { city: 'Paris' })).toMatchObject(failure('conflict'))
  })

  test.each([
    ['a save', { onSubmit() {} }, () => userEvent.click(theButton())],
    ['another record', ({ id }) => ({ resetKey: id }), (app) => app.set({ id: 2 })],
    ['a value that the app loads', {}, (app) => app.set({ city: 'Bern' })],
    [
      "a submit to the app's own handler",
      {},
      () => {
        theForm().addEventListener('submit', (event) => event.preventDefault())
        return userEvent.click(theButton())
      },
    ],
  ])('%s ends a change', async (_, options, act) => {
    const { app, expectFields } = await open(options)
    await call('book', { city: 'Rome' })
    await expectFields('city')
    await act(app)
    await expectFields()
  })

  test('the request has what differs from the last save, in the words of the page', async () => {
    const confirm = vi.fn(() => 'Book')
    await open({ autoSubmit: true, confirm, onSubmit() {} })
    async function approve(input) {
      const confirmation = nextConfirmation()
      const result = call('book', input)
      const { request, answer } = await confirmation
      answer(true)
      expect(await result).toEqual({ ok: true })
      expect(confirm).toHaveBeenLastCalledWith(expect.anything(), { changes: request.changes })
      return request.changes
    }
    await userEvent.fill(control('note'), 'Mine')
    await userEvent.fill(control('password'), 'hunter2!')
    expect(await approve({ city: 'Rome', size: 'l' })).toEqual([
      { field: 'city', label: 'Home town', from: 'Oslo', to: 'Rome' },
      { field: 'note', label: 'Note', from: '', to: 'Mine' },
      { field: 'size', label: 'Size', from: 'Small', to: 'Large' },
      { field: 'password', label: 'Password' },
    ])
    expect(await approve({ city: 'Paris', size: 'l' })).toEqual([
      { field: 'city', label: 'Home town', from: 'Rome', to: 'Paris' },
    ])
  })
})
