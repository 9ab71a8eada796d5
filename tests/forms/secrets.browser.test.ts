import { expect, test } from 'vitest'
import { userEvent } from 'vitest/browser'
import { call, waitForTool } from '../support/agent.js'
import { control, eachFormBinding } from './renderForm.js'

const SECRETS = {
  a: 'autocomplete="billing cc-number"',
  b: 'autocomplete="cc-csc"',
  c: 'autocomplete="one-time-code"',
  'card[number]': '',
  cvv: 'type="number"',
  otp1: '',
  password: 'type="text"',
}

eachFormBinding((mount) => {
  test('a card, a one-time code and a password shown as text are not in a conflict', async () => {
    const inputs = Object.entries(SECRETS).map(([name, rest]) => `<input name="${name}" ${rest}>`)
    mount({}, `<input name="note"><input name="showPassword" type="checkbox">${inputs.join('')}`)
    const { inputSchema } = await waitForTool('book')
    expect(Object.keys(inputSchema.properties)).toEqual(['note', 'showPassword'])
    for (const name in SECRETS) control(name).value = '4242'
    await userEvent.fill(control('note'), 'mine')

    const { code, draft } = await call('book', { note: 'theirs' })
    expect([code, draft]).toEqual(['conflict', { note: 'mine', showPassword: false }])
    expect(await call('book', { cvv: 1 })).toMatchObject({ code: 'invalid_input' })
  })

  test('a password stays a secret when a text control takes its place', async () => {
    const app = mount({}, ({ h, form, state: { type = 'password' } }) =>
      h(
        'form',
        form.props,
        h('input', { name: 'word', type, key: type }),
        h('input', { name: `${type}_hint` }),
      ),
    )
    await waitForTool('book')
    await app.set({ type: 'text' })
    await expect
      .poll(async () => Object.keys((await waitForTool('book')).inputSchema.properties))
      .toEqual(['text_hint'])
  })
})
