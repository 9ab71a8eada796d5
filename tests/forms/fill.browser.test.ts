import { expect, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import { call, execute, waitForTool } from '../support/agent.js'
import { EVERY_CONTROL, EVERY_VALUE, REQUIRED } from './everyControl.js'
import {
  control,
  createContainer,
  eachFormBinding,
  isActive,
  theButton,
  theForm,
} from './renderForm.js'

const AWAITING = { status: 'awaiting_person' }
const CITIES = { fr: ['Paris', 'Lyon'], de: ['Berlin', 'Bonn'] }
const echo = { autoSubmit: true, onSubmit: (values) => values }
const entries = () => [...new FormData(theForm())].filter(([name]) => name !== 'photo')

/** Choosing a country empties the city. `load` says when its cities arrive. */
function mountCities(mount, load) {
  const app = mount(
    echo,
    ({ h, form, state, bind }) => {
      const options = (list) =>
        ['', ...list].map((each) => h('option', { key: each, value: each }, each))
      const onChange = ({ target: { value } }) => {
        app.update({ country: value, city: '', cities: [] })
        load(() => app.update({ cities: CITIES[value] }))
      }
      return h(
        'form',
        form.props,
        h('select', { name: 'country', value: state.country, onChange }, options(['fr', 'de'])),
        h('select', { ...bind('city'), disabled: !state.cities.length }, options(state.cities)),
      )
    },
    { country: 'fr', city: 'Lyon', cities: CITIES.fr },
  )
  return app
}

eachFormBinding((mount) => {
  test('every control is filled, and the app also gets those that the agent cannot see', async () => {
    const onSubmit = vi.fn(() => ({ id: 7 }))
    mount({ autoSubmit: true, onSubmit }, EVERY_CONTROL)
    expect(await call('book', EVERY_VALUE)).toEqual({ id: 7 })
    const unseen = {
      token: 'hidden-secret',
      pin: 'password-secret',
      locked: 'x',
      trap: '',
      shadow: '',
    }
    expect(onSubmit.mock.calls).toEqual([
      [
        { ...EVERY_VALUE, ...unseen, photo: expect.any(File) },
        expect.objectContaining({ agentInvoked: true }),
      ],
    ])
  })

  test('a fill leaves the fields that it does not name, and can empty those it does', async () => {
    mount({}, EVERY_CONTROL)
    await call('book', EVERY_VALUE)
    const before = entries()
    expect(await call('book', { query: '', diets: [], note: null })).toEqual(AWAITING)
    expect(entries()).toEqual(
      before
        .filter(([name]) => name !== 'diets')
        .map(([name, value]) => [name, name === 'query' ? '' : value]),
    )
  })

  test("a model's spelling is repaired", async () => {
    mount(echo, EVERY_CONTROL)
    const sent = {
      name: 'Ada',
      room: 'BAR',
      terms: 'true',
      guests: '4',
      sides: [2],
      diets: '["halal"]',
    }
    expect(await call('book', sent)).toMatchObject({
      ...REQUIRED,
      guests: 4,
      sides: ['2'],
      diets: ['halal'],
    })
  })

  test('an invalid value names its field, changes nothing and submits nothing', async () => {
    const onSubmit = vi.fn()
    mount({ autoSubmit: true, onSubmit }, EVERY_CONTROL)
    const before = entries()
    for (const [path, value, message] of [
      ['name', 'A', /at least 2/],
      ['name', 'Adaadaadaa', /at most 9/],
      ['name', 'Ada1', /requested format/],
      ['name', '', /fill out/],
      ['email', 'ada', /include an '@'/],
      ['phone', 'a\nb', /one line/],
      ['phone', { a: 1 }, /a string/],
      ['guests', 9, /less than or equal to 8/],
      ['guests', 1.5, /nearest valid values/],
      ['guests', '1,5', /a number/],
      ['heat', 101, /less than or equal to 100/],
      ['day', '2030-02-30', /YYYY-MM-DD/],
      ['day', '2029-12-31', /or later/],
      ['time', '7pm', /HH:MM/],
      ['tint', 'mauve', /#rrggbb/],
      ['terms', false, /check this box/],
    ]) {
      const result = await call('book', { ...REQUIRED, seat: 'in', [path]: value })
      expect(result).toMatchObject({
        code: 'invalid_input',
        issues: [{ path, message: expect.stringMatching(message) }],
      })
      expect(entries()).toEqual(before)
    }
    expect(onSubmit).not.toHaveBeenCalled()
    await expect.poll(isActive).toBe(false)
  })

  test('a choice that is not offered and a field that is not offered are refused', async () => {
    mount({}, EVERY_CONTROL)
    const before = entries()
    const refused = {
      room: 'roof',
      diets: ['meat'],
      pin: 'x',
      token: 'x',
      locked: 'y',
      off: 'y',
      nope: 1,
    }
    const result = await call('book', refused)
    expect(result.issues.map(({ path }) => path).sort()).toEqual(Object.keys(refused).sort())
    expect(result.error).toBe('Invalid input at room: Expected one of: "bar", "yard". (and 6 more)')
    expect(entries()).toEqual(before)
  })

  test('an automatic submit needs every required field, whoever filled it', async () => {
    mount(echo, '<input name="a" required><input name="b" required>')
    expect(await call('book', { a: 'x' })).toMatchObject({ issues: [{ path: 'b' }] })
    expect(control('a').value).toBe('')
    await userEvent.fill(control('b'), 'mine')
    expect(await call('book', { a: 'x' })).toEqual({ a: 'x', b: 'mine' })
  })

  test('an invalid field that the agent cannot see is not described', async () => {
    mount(echo, '<input name="a"><input name="who" type="email" value="secret" hidden>')
    const result = await call('book', { a: 'x' })
    expect(result.code).toBe('invalid_input')
    expect(JSON.stringify(result)).not.toMatch(/secret|who/)
  })

  test("lost edit: filling over the person's edit is a conflict, once, that shows no secret", async () => {
    mount({}, EVERY_CONTROL)
    await userEvent.fill(control('name'), 'Grace')
    expect(await call('book', { query: 'soup', name: 'Grace' })).toEqual(AWAITING)
    const conflict = await call('book', { query: 'fish', name: 'Ada' })
    expect(conflict).toMatchObject({ code: 'conflict', draft: { name: 'Grace', query: 'soup' } })
    expect(JSON.stringify(conflict)).not.toMatch(/secret/)
    expect(control('name').value).toBe('Grace')

    // Leaving the control fires `change`, which is no new edit.
    control('name').blur()
    expect(await call('book', { name: 'Ada' })).toEqual(AWAITING)
    await userEvent.click(control('diets'))
    expect(await call('book', { diets: [] })).toMatchObject({ code: 'conflict' })
  })

  test("what the person chose with the app's own button is an edit too", async () => {
    const app = mount({}, ({ h, form, bind }) =>
      h(
        'form',
        form.props,
        h('input', bind('time')),
        h('button', { type: 'button', onClick: () => app.update({ time: '20:00' }) }, '20:00'),
      ),
    )
    await waitForTool('book')
    await userEvent.click(theButton())
    const conflict = await call('book', { time: '19:30' })
    expect(conflict).toMatchObject({ code: 'conflict', draft: { time: '20:00' } })
    expect(await call('book', { time: '19:30' })).toEqual(AWAITING)
  })

  test('calls sent together both conflict, as neither has seen the edit', async () => {
    mount({}, '<input name="a">')
    const handle = await waitForTool('book')
    await userEvent.fill(control('a'), 'mine')
    const results = await Promise.all([execute(handle, { a: 'x' }), execute(handle, { a: 'y' })])
    expect(results).toMatchObject([{ code: 'conflict' }, { code: 'conflict' }])
    expect(control('a').value).toBe('mine')
  })

  test('an edit that the app has since emptied is no conflict', async () => {
    const app = mount({}, ({ h, form, bind }) => h('form', form.props, h('input', bind('a'))))
    await userEvent.fill(control('a'), 'mine')
    await app.set({ a: '' })
    expect(await call('book', { a: 'x' })).toEqual(AWAITING)
  })

  test.each([
    ['at once', (show) => show()],
    ['from a server', (show) => setTimeout(show, 200)],
  ])('dependent selects are filled together, with options that come %s', async (_, load) => {
    mountCities(mount, load)
    expect(await call('book', { city: 'Bonn', country: 'de' })).toEqual({
      country: 'de',
      city: 'Bonn',
    })
  })

  test.each([
    ['at once', (show) => show()],
    ['from a server', (show) => setTimeout(show, 200)],
  ])(
    'a wrong dependent value puts both selects back, with options that come %s',
    async (_, load) => {
      const app = mountCities(mount, load)
      const result = await call('book', { country: 'de', city: 'Rome' })
      expect(result.issues).toEqual([
        { path: 'city', message: 'Expected one of: "", "Berlin", "Bonn".' },
      ])
      expect(app.state).toMatchObject({ country: 'fr', city: 'Lyon' })
    },
  )

  test('a field that a failed fill revealed keeps none of its value', async () => {
    const app = mount(echo, ({ h, form, state, bind }) =>
      h(
        'form',
        form.props,
        h('input', bind('gift', 'checkbox')),
        state.gift && h('input', bind('card')),
        h('input', { name: 'to', required: true }),
      ),
    )
    expect(await call('book', { gift: true, card: 'Hi' })).toMatchObject({
      issues: [{ path: 'to' }],
    })
    expect(app.state).toEqual({ gift: false, card: '' })
  })

  test('a form in a shadow root is found, filled and followed', async () => {
    const app = mount(echo, ({ h, form, state, bind }) =>
      state.shown
        ? h('form', form.props, h('input', bind('a')), h('input', bind('b')))
        : h('p', null),
    )
    const root = createContainer().attachShadow({ mode: 'open' })
    root.append(document.querySelector('p').parentElement)
    await app.set({ shown: true })
    expect(await call('book', { a: 'x' })).toEqual({ a: 'x', b: '' })
    await userEvent.fill(root.querySelector('input'), 'mine')
    expect(await call('book', { a: 'y' })).toMatchObject({ code: 'conflict' })
  })

  test('the app may reformat a value, but not drop it', async () => {
    const app = mount(echo, ({ h, form, state }) => {
      const rewrite = (name, change) => {
        const handle = ({ target }) => app.update({ [name]: change(target.value), at: {} })
        return h('input', { name, value: state[name] ?? '', onChange: handle })
      }
      return h(
        'form',
        form.props,
        rewrite('code', (text) => text.toUpperCase()),
        rewrite('digits', (text) => text.replace(/\D/g, '')),
      )
    })
    expect(await call('book', { code: 'ab' })).toEqual({ code: 'AB', digits: '' })
    expect(await call('book', { digits: 'abc' })).toMatchObject({ issues: [{ path: 'digits' }] })
  })

  test('a mask that turns 1.5k into $1.50 has not taken the value', async () => {
    const app = mount(echo, ({ h, form, state }) => {
      const mask = (text) => text && `$${parseFloat(text.replace('$', '')).toFixed(2)}`
      const onChange = ({ target }) => app.update({ sum: mask(target.value), at: {} })
      return h('form', form.props, h('input', { name: 'sum', value: state.sum ?? '', onChange }))
    })
    expect(await call('book', { sum: '1.5k' })).toMatchObject({
      code: 'invalid_input',
      issues: [{ path: 'sum', message: expect.stringContaining('$1.50') }],
    })
    expect(await call('book', { sum: '1500' })).toEqual({ sum: '$1500.00' })
  })

  test('a form that is replaced during the fill is not reported as filled', async () => {
    const app = mount({}, ({ h, form, state }) =>
      h(
        'form',
        { ...form.props, key: state.key },
        h('input', { name: 'a', onChange: () => app.update({ key: 2 }) }),
      ),
    )
    expect(await call('book', { a: 'x' })).toMatchObject({ code: 'stale' })
  })

  test('a control outside the form belongs to it through `form`', async () => {
    mount(echo, ({ h, form }) =>
      h(
        'div',
        null,
        h('form', { ...form.props, id: 'f' }),
        h('input', { name: 'a', form: 'f' }),
        h('input', { name: 'b' }),
      ),
    )
    expect(await call('book', { a: 'x' })).toEqual({ a: 'x' })
    await userEvent.fill(control('a'), 'mine')
    expect(await call('book', { a: 'y' })).toMatchObject({ code: 'conflict' })
  })

  test("controls may have the names of the form's own members", async () => {
    const names = [
      'action',
      'elements',
      'submit',
      'requestSubmit',
      'name',
      'id',
      'matches',
      'noValidate',
      'isConnected',
      'constructor',
      '__proto__',
    ]
    mount(echo, names.map((name) => `<input name="${name}">`).join(''))
    const values = Object.fromEntries(names.map((name) => [name, `${name}!`]))
    expect(Object.keys((await waitForTool('book')).inputSchema.properties)).toEqual(names)
    expect(Object.entries(await call('book', values))).toEqual(Object.entries(values))
  })

  test('accidental submit: without autoSubmit nothing is sent until the person submits', async () => {
    const onSubmit = vi.fn()
    mount({ autoSubmit: false, onSubmit }, ({ h, form, state, bind }) =>
      h(
        'form',
        form.props,
        h('input', bind('a')),
        h('button', { disabled: !state.a }, `${form.active}`),
      ),
    )
    expect(await call('book', { a: 'x' })).toEqual(AWAITING)
    expect([isActive(), theButton().textContent]).toEqual([true, 'true'])
    expect(onSubmit).not.toHaveBeenCalled()
    await userEvent.click(theButton())
    expect(onSubmit.mock.calls).toEqual([
      [{ a: 'x' }, expect.objectContaining({ agentInvoked: false })],
    ])
    await expect.poll(isActive).toBe(false)
  })

  test('the sign of an agent goes with a reset, and with the account', async () => {
    const app = mount({}, '<input name="a">')
    for (const end of [() => theForm().reset(), () => app.set({ scope: { resetKey: 2 } })]) {
      await call('book', { a: 'x' })
      expect(isActive()).toBe(true)
      await end()
      await expect.poll(isActive).toBe(false)
    }
  })
})
