import { expect, onTestFinished, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import { call, waitForTool } from '../support/agent.js'
import { control, eachFormBinding, theForm } from './renderForm.js'

const namesUpTo = (count) => Array.from({ length: count }, (_, at) => `f${at}`)
const inputs = (names) => names.map((name) => `<input name="${name}">`).join('')
const allSetTo = (names, value) => Object.fromEntries(names.map((name) => [name, value]))
const entries = () => Object.fromEntries(new FormData(theForm()))

eachFormBinding((mount) => {
  test('a fill in batches reaches the state, with a field that another one reveals', async () => {
    const names = namesUpTo(45)
    const app = mount({}, ({ h, form, state, bind }) =>
      h(
        'form',
        form.props,
        state.f7 && h('input', bind('extra')),
        names.map((name) => h('input', { ...bind(name), key: name })),
      ),
    )
    const values = allSetTo([...names, 'extra'], 'x')
    expect(await call('book', values)).toEqual({ status: 'awaiting_person' })
    expect(app.state).toEqual(values)
  })

  test.each([
    ['fields', inputs(namesUpTo(501)), allSetTo(namesUpTo(501), 'x')],
    [
      'boxes in one group',
      namesUpTo(501)
        .map((value) => `<input type="checkbox" name="ids" value="${value}">`)
        .join(''),
      { ids: namesUpTo(501) },
    ],
  ])('a change of 501 %s is refused before anything is written', async (_, view, values) => {
    mount({}, view)
    const written = (theForm().oninput = vi.fn())
    expect(await call('book', values)).toMatchObject({
      code: 'invalid_input',
      error: expect.stringContaining('500'),
    })
    expect(written).not.toHaveBeenCalled()
  })

  test('values that the form already holds do not count towards the limit', async () => {
    const names = namesUpTo(501)
    mount({}, inputs(names))
    const values = { ...allSetTo(names, ''), f7: 'x' }
    expect(await call('book', values)).toEqual({ status: 'awaiting_person' })
    expect(entries()).toEqual(values)
  })

  test('the looks at each control do not grow with the form, though the person typed in all @full', async () => {
    const looks = vi.spyOn(Element.prototype, 'closest')
    async function looksPerField(name, count) {
      const names = namesUpTo(count).map((each) => name + each)
      mount({ name }, inputs(names))
      await waitForTool(name)
      await userEvent.click(control(names[0]))
      await userEvent.keyboard('a{Tab}'.repeat(count))
      const values = allSetTo(names, 'x')
      expect(await call(name, values)).toMatchObject({ code: 'conflict' })
      looks.mockClear()
      expect(await call(name, values)).toEqual({ status: 'awaiting_person' })
      return looks.mock.calls.length / count
    }
    const small = await looksPerField('small', 20)
    expect(await looksPerField('large', 100)).toBeLessThan(small * 1.25)
  })

  test('a fill that runs out of time answers at once, and is then put back', async () => {
    const names = namesUpTo(60)
    const onSubmit = vi.fn()
    mount({ autoSubmit: true, onSubmit }, inputs(names))
    await waitForTool('book')
    vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true })
    onTestFinished(() => vi.useRealTimers())
    control('f40').addEventListener('input', () => vi.setSystemTime(Date.now() + 56_000), {
      once: true,
    })
    const lastWritten = vi.fn()
    control('f41').oninput = lastWritten
    // The form submits itself on each change, which must be held back to the end.
    theForm().onchange = () => theForm().requestSubmit()

    expect(await call('book', allSetTo(names, 'x'))).toMatchObject({ code: 'timeout' })
    expect(control('f40').value).toBe('x')
    expect(await call('book', { f0: 'y' })).toMatchObject({ code: 'busy' })
    await expect.poll(entries).toEqual(allSetTo(names, ''))
    expect(lastWritten).not.toHaveBeenCalled()
    expect(onSubmit).not.toHaveBeenCalled()
  })
})
