import { expect, test } from 'vitest'
import { expectTools, findTool, spyOnHost, waitForTool, call } from '../support/agent.js'
import { EVERY_CONTROL } from './everyControl.js'
import { createContainer, eachFormBinding } from './renderForm.js'

const fieldNames = async () => Object.keys((await findTool('book'))?.inputSchema.properties ?? {})
const text = (description) => ({ type: 'string', description })

eachFormBinding((mount) => {
  test("the schema is Chromium's, but for the documented differences", async () => {
    mount({}, EVERY_CONTROL)
    const ours = (await waitForTool('book')).inputSchema
    createContainer().innerHTML = `<form toolname="native" tooldescription="x">${EVERY_CONTROL}</form>`
    const native = (await waitForTool('native')).inputSchema

    const { pin, trap, shadow, ...fields } = native.properties
    expect([pin, trap, shadow]).toEqual(Array(3).fill({ type: 'string' }))
    const canBePicked = (value) => !['', 'roof'].includes(value)
    expect(ours).toEqual({
      ...native,
      properties: {
        ...fields,
        name: {
          ...fields.name,
          pattern: `^(?:${fields.name.pattern})$`,
          minLength: 2,
          maxLength: 9,
        },
        note: { ...fields.note, maxLength: 20 },
        email: { ...fields.email, format: 'email' },
        site: { ...fields.site, format: 'uri' },
        half: { ...fields.half, description: '(in steps of 1)' },
        day: { ...fields.day, description: 'Day (YYYY-MM-DD, from 2030-01-01)' },
        time: text('(HH:MM, in steps of 900 seconds)'),
        until: text('(YYYY-MM-DDTHH:MM)'),
        month: text('(YYYY-MM)'),
        week: text('(YYYY-Www)'),
        tint: text('(#rrggbb)'),
        room: {
          ...fields.room,
          anyOf: fields.room.anyOf.filter((each) => canBePicked(each.const)),
          enum: fields.room.enum.filter(canBePicked),
        },
        seat: { ...fields.seat, description: 'Seat' },
      },
    })
  })

  test('it follows controls that appear, change, hide and get disabled', async () => {
    const app = mount({}, ({ h, form, state }) =>
      h(
        'form',
        form.props,
        h('input', { name: 'a', type: 'number', max: state.max, disabled: state.off }),
        h('div', { hidden: state.hide }, state.more && h('input', { name: 'b' })),
      ),
    )
    await expect.poll(fieldNames).toEqual(['a'])
    await app.set({ more: true, max: 3 })
    await expect.poll(fieldNames).toEqual(['a', 'b'])
    expect((await findTool('book')).inputSchema.properties.a.maximum).toBe(3)
    await app.set({ off: true })
    await expect.poll(fieldNames).toEqual(['b'])
    await app.set({ hide: true })
    await expect.poll(fieldNames).toEqual([])
  })

  test('a fill that reveals a field answers with the new schema listed', async () => {
    mount({}, ({ h, form, state, bind }) =>
      h(
        'form',
        form.props,
        h('input', bind('gift', 'checkbox')),
        state.gift && h('input', bind('card')),
      ),
    )
    await call('book', { gift: true })
    expect(await fieldNames()).toEqual(['gift', 'card'])
  })

  test('renders, fills and a save that disables the form register the tool once', async () => {
    const registerTool = spyOnHost()
    async function onSubmit() {
      await app.set({ saving: true })
      // A call makes the core publish whatever it had put off.
      await call('other')
      await app.set({ saving: false })
    }
    const app = mount({ autoSubmit: true, onSubmit }, ({ h, form, state, bind }) =>
      h('form', form.props, h('input', { ...bind('n', 'number'), disabled: state.saving })),
    )
    mount({ name: 'other' }, '')
    for (const n of [1, 2, 3]) expect(await call('book', { n })).toEqual({ ok: true })
    expect(registerTool.mock.calls.filter(([{ name }]) => name === 'book')).toHaveLength(1)
  })

  test.each([false, true])(
    'it follows the form, `enabled` and scopes (declarative: %s)',
    async (declarative) => {
      const app = mount(
        ({ enabled = true, route }) => ({ declarative, enabled, route }),
        ({ h, form, state }) =>
          state.gone
            ? h('p', null)
            : h('form', { ...form.props, key: state.key }, h('input', { name: `f${state.key}` })),
        { gone: true, key: 1 },
      )
      await app.set({ gone: false })
      await expect.poll(fieldNames).toEqual(['f1'])
      await app.set({ key: 2 })
      await expect.poll(fieldNames).toEqual(['f2'])
      for (const off of [
        { gone: true },
        { enabled: false },
        { route: '/elsewhere' },
        { scope: { enabled: false } },
      ]) {
        await app.set(off)
        await expectTools()
        await app.set({ [Object.keys(off)[0]]: undefined })
        await expectTools('book')
      }
    },
  )

  test('a form that is out of sight is not listed', async () => {
    const app = mount({}, ({ h, form, state }) =>
      h('dialog', { open: !state.closed }, h('form', form.props)),
    )
    await expectTools('book')
    await app.set({ closed: true })
    await expectTools()
  })

  test('a box behind its label counts, and a password that is shown as text does not', async () => {
    const app = mount({}, ({ h, form, state }) =>
      h(
        'form',
        form.props,
        h('label', null, 'Styled', h('input', { name: 'box', type: 'checkbox', hidden: true })),
        h('input', { name: 'pin', type: state.reveal ? 'text' : 'password' }),
        h('input', { name: 'next', autoComplete: 'new-password' }),
        state.reveal && h('input', { name: 'marker' }),
      ),
    )
    await expect.poll(fieldNames).toEqual(['box'])
    await app.set({ reveal: true })
    await expect.poll(fieldNames).toEqual(['box', 'marker'])
  })
})
