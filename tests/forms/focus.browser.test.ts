import { describe, expect, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import { call, waitForTool } from '../support/agent.js'
import { nextConfirmation } from './nextConfirmation.js'
import { control, createContainer, eachFormBinding, theButton, theForm } from './renderForm.js'

/** The field "a" reaches the state only when it is left. */
function mountCommitOnBlur(mount, options) {
  const app = mount(
    { autoSubmit: true, onSubmit: () => ({ saved: app.state.a }), ...options },
    ({ h, form, bind }) =>
      h(
        'form',
        form.props,
        h('input', { name: 'a', onBlur: ({ target }) => app.update({ a: target.value }) }),
        h('input', bind('b')),
        h('button', null, 'Go'),
      ),
    { a: '' },
  )
  return app
}

function recordEvents(target, ...types) {
  const events = []
  for (const type of types) {
    target.addEventListener(type, (event) => events.push(`${type} ${event.target.name}`), true)
  }
  return events
}

eachFormBinding((mount) => {
  describe.each([
    ['in the field', () => userEvent.click(control('a'))],
    ['in another field', () => userEvent.click(control('b'))],
    ['on a button', () => theButton().focus()],
    ['outside the frame', () => void parent.focus()],
  ])('with the focus %s', (_, placeFocus) => {
    test('a field that commits on blur is saved, and the focus stays', async () => {
      mountCommitOnBlur(mount)
      await placeFocus()
      const before = [document.activeElement, document.hasFocus()]
      expect(await call('book', { a: 'x' })).toEqual({ saved: 'x' })
      expect([document.activeElement, document.hasFocus()]).toEqual(before)
    })
  })

  test('each field hears once of focus, input and blur, and the person’s own field of nothing', async () => {
    mount({}, '<input name="a"><input name="b" type="checkbox"><input name="mine">')
    await userEvent.click(control('mine'))
    const events = recordEvents(theForm(), 'focus', 'focusin', 'input', 'blur', 'focusout')
    await call('book', { a: 'x', b: true })
    expect(events).toEqual(
      ['a', 'b'].flatMap((name) =>
        ['focus', 'focusin', 'input', 'blur', 'focusout'].map((type) => `${type} ${name}`),
      ),
    )
  })

  test('a blur comes once the app has rendered the change', async () => {
    const app = mount(
      { autoSubmit: true, onSubmit: () => ({ saved: app.state.saved }) },
      ({ h, form, state }) =>
        h(
          'form',
          form.props,
          h('input', {
            name: 'a',
            onInput: ({ target }) => setTimeout(() => app.update({ text: target.value })),
            onBlur: () => app.update({ saved: state.text }),
          }),
        ),
    )
    expect(await call('book', { a: 'x' })).toEqual({ saved: 'x' })
  })

  test('a box that is hidden behind its label hears of focus and blur too', async () => {
    mount({}, '<label><input name="a" type="checkbox" hidden> A</label>')
    const events = recordEvents(theForm(), 'focusin', 'focusout')
    await call('book', { a: true })
    expect(events).toEqual(['focusin a', 'focusout a'])
  })

  test('a blur runs before the confirmation, and again when the old value is put back', async () => {
    const app = mountCommitOnBlur(mount, { confirm: () => 'Send?' })
    const opened = nextConfirmation()
    const result = call('book', { a: 'x' })
    const { answer } = await opened
    expect(app.state.a).toBe('x')
    answer(false)
    await result
    expect(app.state.a).toBe('')
  })

  test('a value that a blur handler alters is refused, with what the page made of it', async () => {
    const onSubmit = vi.fn()
    mount({ autoSubmit: true, onSubmit }, '<input name="a" type="number">')
    control('a').onblur = ({ target }) => (target.value &&= Math.min(target.value, 10))
    expect(await call('book', { a: 40 })).toMatchObject({
      issues: [{ path: 'a', message: 'The page changed this value to 10.' }],
    })
    expect(onSubmit).not.toHaveBeenCalled()
  })

  test('what the person has typed and not left is saved with an automatic submit', async () => {
    mountCommitOnBlur(mount)
    await userEvent.click(control('a'))
    await userEvent.keyboard('mine{ArrowLeft}')
    expect(await call('book', { b: 'x' })).toEqual({ saved: 'mine' })
    await userEvent.keyboard('!')
    expect(control('a').value).toBe('min!e')
  })

  test.each([
    ['a text area', '<textarea></textarea>', 'value'],
    ['an editor', '<div contenteditable style="min-height: 1em"></div>', 'textContent'],
  ])('the person keeps their selection in %s', async (_, markup, text) => {
    mount({}, '<input name="a">')
    const container = createContainer()
    container.innerHTML = markup
    await userEvent.click(container.firstChild)
    await userEvent.keyboard('abcd{ArrowLeft}{Shift>}{ArrowLeft}{/Shift}')
    await call('book', { a: 'x' })
    await userEvent.keyboard('{Shift>}{ArrowLeft}{/Shift}-')
    expect(container.firstChild[text]).toBe('a-d')
  })

  test('keys that the person types during a fill all land in their own field', async () => {
    const names = Array.from({ length: 40 }, (_, at) => `f${at}`)
    mount({}, [...names, 'mine'].map((name) => `<input name="${name}">`).join(''))
    await waitForTool('book')
    await userEvent.click(control('mine'))
    const values = Object.fromEntries(names.map((name) => [name, 'x']))
    const typed = 'abcdefghijklmnopqrstuvwxyz'
    await Promise.all([userEvent.keyboard(typed), call('book', values)])
    expect(Object.fromEntries(new FormData(theForm()))).toEqual({ ...values, mine: typed })
  })
})
