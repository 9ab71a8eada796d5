// The person's edits in a tool form. `react.browser.test.tsx` has a submit that a library refuses.
import { expect, test, vi } from 'vitest'
import { cdp, userEvent } from 'vitest/browser'
import { yieldToRender } from '../../packages/core/src/page/wait.js'
import { hasUnsentEdit } from '../commit/modelSupport.js'
import { failure, gated } from '../commit/support.js'
import { call, waitForTool } from '../support/agent.js'
import { control, eachFormBinding, theButton } from './renderForm.js'

const FIELDS = `
  <label>City <input name="city" value="Oslo"></label>
  <label>Note <input name="note"></label>
  <button>Save</button>`

eachFormBinding((mount) => {
  async function open(options, state) {
    const app = mount(options, FIELDS, state)
    await waitForTool('book')
    return app
  }

  test('emptying a field is an edit, and typing its first value back is none', async () => {
    await open({ onSubmit() {} })
    await userEvent.clear(control('city'))
    expect(hasUnsentEdit()).toBe(true)
    await userEvent.fill(control('city'), 'Oslo')
    expect(hasUnsentEdit()).toBe(false)
  })

  test("the old value, typed back during a slow save or over the agent's, is an edit", async () => {
    const onSubmit = gated()
    await open({ onSubmit })
    await userEvent.fill(control('city'), 'Paris')
    await userEvent.click(theButton())
    const run = await onSubmit.next()
    await userEvent.fill(control('city'), 'Oslo')
    expect(hasUnsentEdit()).toBe(true)
    run.resolve()
    await yieldToRender()
    expect(hasUnsentEdit()).toBe(true)
    expect(await call('book', { city: 'Rome' })).toMatchObject(failure('conflict'))

    await call('book', { city: 'Rome' })
    await userEvent.fill(control('city'), 'Paris')
    expect(await call('book', { city: 'Rome' })).toMatchObject(failure('conflict'))
  })

  test('a fill waits for an input method', async () => {
    await open({ onSubmit() {} })
    await userEvent.click(control('note'))
    await cdp().send('Input.imeSetComposition', {
      text: 'にほ',
      selectionStart: 2,
      selectionEnd: 2,
    })
    const result = call('book', { city: 'Paris' })
    await expect.poll(() => document.querySelector('[data-tool-active]')).toBeTruthy()
    await yieldToRender()
    expect(control('city').value).toBe('Oslo')
    await cdp().send('Input.insertText', { text: '日本' })
    await result
    expect([control('city').value, control('note').value]).toEqual(['Paris', '日本'])
  })

  test("an automatic submit does not send the last record's unsent edit", async () => {
    const onSubmit = vi.fn()
    const app = await open(({ id }) => ({ onSubmit, autoSubmit: true, resetKey: id }), { id: 1 })
    await userEvent.fill(control('note'), 'For the first')
    await app.set({ id: 2 })
    const refusal = await call('book', { city: 'Paris' })
    expect(refusal).toMatchObject({ code: 'conflict', error: expect.stringContaining('record') })
    expect(onSubmit).not.toHaveBeenCalled()
    await call('book', { note: 'For the second' })
    expect(onSubmit).toHaveBeenCalledOnce()
  })
})
