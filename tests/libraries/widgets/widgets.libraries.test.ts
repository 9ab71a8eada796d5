// Every widget of each library either takes the agent's value into the app's state, or is left out.
import dayjs from 'dayjs'
import { describe, expect, test } from 'vitest'
import { page, userEvent } from 'vitest/browser'
import { nextConfirmation } from '../../forms/nextConfirmation.js'
import { control } from '../../forms/renderForm.js'
import { call, expectLog, waitForTool } from '../../support/agent.js'
import { libraries } from './libraries.js'
import { LABELS, RECORD } from './record.js'

const WANTED = {
  name: 'Grace',
  age: 99,
  role: 'admin',
  owner: 'Bob',
  due: '2031-03-04',
  terms: true,
  active: true,
  tags: ['green', 'blue'],
}

const OFFERED = {
  Radix: ['name', 'age'],
  MUI: ['name', 'age', 'terms', 'active'],
  'Ant Design': [],
  'Ant Design with names': ['name', 'age', 'terms'],
  'Element Plus': ['name', 'age', 'terms', 'active'],
  PrimeVue: ['name', 'age', 'terms'],
  Vuetify: ['name', 'age', 'terms', 'active'],
}

let forms = 0

describe.each(Object.entries(libraries))('%s', (library, mount) => {
  const offered = OFFERED[library]
  // Ant Design's form keeps its own submit handling.
  const SUBMITTED = library.startsWith('Ant') ? { status: 'submit_requested' } : { ok: true }
  const leftOut = Object.keys(WANTED).filter((name) => !offered.includes(name))

  /** `saved` holds the app's state at each submit, and `shown` the values of each confirmation. */
  async function mountForm({ confirmed = true } = {}) {
    const warn = expectLog('warn')
    const [saved, shown] = [[], []]
    // A warning is given once for each tool.
    const name = `edit_${++forms}`
    const confirm = (values) => (shown.push(values), { title: 'Save?', confirmLabel: 'Approve' })
    mount({
      tool: { name, description: 'Edits.', autoSubmit: true, ...(confirmed && { confirm }) },
      save: (state) =>
        void saved.push(
          JSON.parse(JSON.stringify({ ...state, due: dayjs(state.due).format('YYYY-MM-DD') })),
        ),
    })
    const { properties } = (await waitForTool(name)).inputSchema
    /** An agent follows the schema, which calls a number in a text input a string. */
    const toInput = (field) =>
      properties[field]?.type === 'string' ? String(WANTED[field]) : WANTED[field]
    const send = (...fields) =>
      call(name, Object.fromEntries(fields.map((field) => [field, toInput(field)])))
    return { properties, send, saved, shown, warnings: () => warn.mock.calls.join('\n') }
  }

  test('a widget that is not offered is named in a warning, and cannot be filled', async () => {
    const { properties, send, saved, warnings } = await mountForm()
    expect(Object.keys(properties)).toEqual(offered)
    expect(warnings()).toContain('`model`')
    for (const field of offered) expect(warnings()).not.toContain(`"${LABELS[field]}"`)
    for (const field of leftOut) {
      expect(warnings()).toContain(`"${LABELS[field]}"`)
      control(field)?.focus()
      expect(await send(field)).toMatchObject({ code: 'invalid_input', issues: [{ path: field }] })
    }
    expect(saved).toEqual([])
  })

  describe.each(offered)('%s', (field) => {
    test.each(['with', 'without'])('is saved as sent and shown, %s focus in it', async (focus) => {
      const { send, saved, shown } = await mountForm()
      if (focus === 'with') control(field).focus()
      void nextConfirmation().then(({ answer }) => answer(true))
      expect(await send(field)).toEqual(SUBMITTED)
      await expect.poll(() => saved).toEqual([{ ...RECORD, [field]: WANTED[field] }])
      // Element Plus makes a checkbox's label its value, and a ticked box keeps its value.
      const ticked = WANTED[field] === true ? ['Terms'] : []
      expect([String(WANTED[field]), ...ticked]).toContain(String(shown.at(-1)[field]))
    })
  })

  if (!offered.length) return

  test('all are saved through the built-in dialog, which takes the focus', async () => {
    const { send, saved } = await mountForm()
    await userEvent.click(control('age'))
    const answer = send(...offered)
    await page.getByRole('button', { name: 'Approve' }).click()
    expect(await answer).toEqual(SUBMITTED)
    const changes = Object.fromEntries(offered.map((field) => [field, WANTED[field]]))
    await expect.poll(() => saved).toEqual([{ ...RECORD, ...changes }])
  })

  test('what the person has typed and not yet left is saved too', async () => {
    const { send, saved } = await mountForm({ confirmed: false })
    await userEvent.tripleClick(control('age'))
    await userEvent.keyboard('42')
    await send('name')
    await expect.poll(() => saved).toEqual([{ ...RECORD, name: 'Grace', age: 42 }])
    expect(document.activeElement).toBe(control('age'))
  })
})

test('a fill leaves what the person is typing in an autocomplete', async () => {
  expectLog('warn')
  libraries.MUI({ tool: { name: 'edit', description: 'Edits.' } })
  await userEvent.tripleClick(control('owner'))
  await userEvent.keyboard('Bo')
  expect(await call('edit', { name: 'Grace' })).toEqual({ status: 'awaiting_person' })
  await userEvent.keyboard('b')
  expect(control('owner').value).toBe('Bob')
})
