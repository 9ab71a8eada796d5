import { expect, onTestFinished, test, vi } from 'vitest'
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
