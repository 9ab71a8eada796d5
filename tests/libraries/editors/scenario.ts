import dayjs from 'dayjs'
import { createElement, StrictMode, useState } from 'react'
import { flushSync } from 'react-dom'
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { cdp, page } from 'vitest/browser'
import { createApp, h, nextTick, shallowRef } from 'vue'
import { createContainer, mountReact } from '../../forms/renderForm.js'
import { call, toolNames, waitForTool } from '../../support/agent.js'
import {
  button,
  choose,
  isDrawn,
  leaveField,
  readChanges,
  readMarked,
  readScreen,
  readState,
  type,
  undo,
} from './screen.js'
import { FIELDS, managerOf, NEEDED, RESERVED } from './user.js'

const ADA = {
  name: 'Ada',
  seats: 2,
  role: 'editor',
  city: 'London',
  manager: 'm0',
  start: '2024-03-01',
  newsletter: true,
  active: false,
  skills: ['maths'],
  phones: [{ number: '111' }],
  address: { street: 'High Street', zip: 'W1' },
}
const GRACE = {
  name: 'Grace',
  seats: 7,
  role: 'viewer',
  city: 'Oslo',
  manager: 'm1',
  start: '2031-12-31',
  newsletter: false,
  active: true,
  skills: ['music', 'poetry'],
  phones: [{ number: '222' }, { number: '333' }],
  address: { street: 'Storgata' },
}
const HIDDEN = { email: 'ada@example.com', password: 'hunter2!' }

const toRecord = (shown) => ({
  ...shown,
  ...HIDDEN,
  manager: managerOf(shown.manager),
  start: dayjs(shown.start).toDate(),
})

/** These render an editor, and return a function that gives it a user. */
export const inReact = (Editor) => (save) => {
  let show
  function App() {
    const [user, setUser] = useState()
    show = setUser
    return createElement(Editor, { user, save })
  }
  mountReact(createElement(StrictMode, null, createElement(App)))
  return async (user) => flushSync(() => show(user))
}

export const inVue =
  (Editor, ...plugin) =>
  (save) => {
    const user = shallowRef()
    const app = createApp(() => h(Editor, { user: user.value, save })).use(...plugin)
    app.mount(createContainer())
    onTestFinished(() => app.unmount())
    return (next) => {
      user.value = next
      return nextTick()
    }
  }

export function testEditor(render, source) {
  beforeAll(async () => {
    await page.viewport(900, 1400)
    // East of Greenwich, local midnight is the day before in UTC.
    await cdp().send('Emulation.setTimezoneOverride', { timezoneId: 'Pacific/Auckland' })
    return () => cdp().send('Emulation.setTimezoneOverride', { timezoneId: '' })
  })

  const expectScreen = (shown) => expect.poll(readScreen).toEqual({ ...shown, ...HIDDEN })

  async function ask(tool, input) {
    const answer = await call(tool, input)
    expect(JSON.stringify(answer)).not.toMatch(/hunter2|example\.com/)
    return answer
  }
  const edit = (patch) => ask('edit_user', patch)

  async function open() {
    const saved = []
    let id
    const show = render(async (values) => {
      saved.push({ id, values })
      const reply = { id, ...structuredClone(values) }
      await show(reply)
      return reply
    })
    const load = (nextId, shown) => show({ id: (id = nextId), ...structuredClone(toRecord(shown)) })
    await vi.waitUntil(isDrawn, 10_000)
    expect(await toolNames()).toEqual([])
    await load(1, ADA)
    await expectScreen(ADA)
    async function expectSent({ draftId }, count) {
      await expect.poll(() => saved).toHaveLength(count)
      await expect
        .poll(() => ask('save_user', { draftId }))
        .toHaveProperty('status', 'already_saved')
    }
    return { saved, load, expectSent }
  }

  test('making it a tool takes at most ten lines beyond its words', () => {
    const [, lines] = /The tool begins\.\n([^]*)\n *\/\/ The tool ends/.exec(source)
    const code = lines.split('\n').filter((line) => line.trim() !== 'prepare,')
    expect(code.length).toBeLessThanOrEqual(10)
  })

  test('the agent edits, the person corrects and approves, and the screen is saved once', async () => {
    const { saved, expectSent } = await open()
    expect(Object.keys((await waitForTool('edit_user')).inputSchema.properties)).toEqual([
      ...FIELDS,
      'clearFields',
    ])
    expect((await edit({ seats: 3 })).draft).toEqual({ ...ADA, seats: 3 })
    expect(readScreen()).toEqual({ ...ADA, seats: 3, ...HIDDEN })
    await edit({ phones: [] })
    expect(readScreen().phones).toEqual([])
    expect((await edit({ ...GRACE, clearFields: ['address.zip'] })).draft).toEqual(GRACE)
    expect(readScreen()).toEqual({ ...GRACE, ...HIDDEN })
    for (const patch of [{ password: 'mine' }, { email: 'mine' }]) {
      expect(await edit(patch)).toMatchObject({ code: 'invalid_input' })
    }

    await choose('role', 'owner')
    await type('name', 'Hopper')
    const corrected = { ...GRACE, role: 'owner', name: 'Hopper' }
    const conflict = await edit({ role: 'editor', seats: 9 })
    expect(conflict).toMatchObject({ code: 'conflict', draft: corrected })
    const { draftId, issues } = await edit({ seats: 9 })
    expect(issues).toBeUndefined()
    await expectScreen({ ...corrected, seats: 9 })

    const result = ask('save_user', { draftId })
    await button('Approve').click()
    expect(await result).not.toHaveProperty('code')
    await expectScreen({ ...corrected, seats: 9 })
    expect(saved).toEqual([{ id: 1, values: toRecord(readScreen()) }])
    await expectSent({ draftId }, 1)
  })

  test('the person reverts one change, edits another, and approves just what differs', async () => {
    const { saved } = await open()
    const { name, start, phones, skills } = GRACE
    const patch = { name, start, phones, skills, address: { zip: 'N1' }, manager: 'Nils Holm' }
    expect((await edit(patch)).labels).toEqual({ manager: 'Nils Holm' })
    const patched = { ...ADA, ...patch, address: { ...ADA.address, zip: 'N1' }, manager: 'm1' }
    await expectScreen(patched)
    const marked = ['address.zip', 'manager', 'name', 'phones', 'skills', 'start']
    await expect.poll(readMarked).toEqual(marked)

    // Each kind of widget goes back, and then takes the agent's value again.
    for (const field of marked) await undo(field)
    await expectScreen(ADA)
    expect(await edit(patch)).toMatchObject({ code: 'conflict', draft: ADA })
    await edit(patch)

    await undo('phones')
    await type('name', 'Hopper')
    const reviewed = { ...patched, phones: ADA.phones, name: 'Hopper' }
    await expectScreen(reviewed)
    await expect.poll(readMarked).toEqual(['address.zip', 'manager', 'skills', 'start'])

    const result = ask('save_user', { draftId: (await edit({})).draftId })
    await expect.element(button('Approve')).toBeVisible()
    expect(readChanges().sort()).toEqual([
      ['Address › Zip', 'W1', 'N1'],
      ['Manager', 'Marta Berg', 'Nils Holm'],
      ['Name', 'Ada', 'Hopper'],
      ['Skills', 'maths', 'music\npoetry'],
      ['Start', '2024-03-01', '2031-12-31'],
    ])
    await button('Approve').click()
    expect(await result).not.toHaveProperty('code')
    expect(saved).toEqual([{ id: 1, values: toRecord(reviewed) }])
    await expectScreen(reviewed)
    await expect.poll(readMarked).toEqual([])
  })

  test("the form library's own rule reaches the agent, and stops its commit", async () => {
    const { saved } = await open()
    const { draftId, issues } = await edit({ name: 'root' })
    expect(issues).toEqual([{ path: 'name', message: RESERVED }])
    expect(await ask('save_user', { draftId })).toMatchObject({ code: 'invalid_input', issues })
    expect(await edit({ name: 'Ada' })).not.toHaveProperty('issues')
    expect(saved).toEqual([])
  })

  const CHANGERS = {
    async 'the person'(values) {
      for (const [name, value] of Object.entries(values)) {
        await type(name, value === '' ? '{Backspace}' : value)
        await leaveField()
      }
    },
    'the agent': edit,
  }

  test.each(Object.entries(CHANGERS))(
    'a change by %s derives, reveals, shows errors and sets validity',
    async (_, change) => {
      await open()
      const large = { price: '1200', approver: '' }
      for (const [values, state] of [
        [
          { name: 'root', seats: 60 },
          { ...large, errors: [RESERVED], isValid: false },
        ],
        [
          { name: 'Bo', approver: 'Cy' },
          { ...large, approver: 'Cy', errors: [], isValid: true },
        ],
        [{ approver: '' }, { ...large, errors: [NEEDED], isValid: false }],
        [{ approver: 'Di' }, { ...large, approver: 'Di', errors: [], isValid: true }],
        [{ seats: 3 }, { price: '60', approver: null, errors: [], isValid: true }],
      ]) {
        await change(values)
        await expect.poll(readState, { message: JSON.stringify(values) }).toEqual(state)
      }
    },
  )

  test('a refetch, a double click, a reset and another record lose and repeat nothing', async () => {
    const { saved, load, expectSent } = await open()
    await button('Add phone').click()
    await type('phones', '999')
    expect(await edit({ phones: [] })).toMatchObject({ code: 'conflict' })
    const first = await edit({ city: 'Paris' })
    await load(1, ADA)
    const both = { ...ADA, city: 'Paris', phones: [...ADA.phones, { number: '999' }] }
    expect((await edit({})).draft).toEqual(both)
    await expectScreen(both)

    await button('Save').dblClick({ delay: 60 })
    await expectSent(first, 1)
    expect((await edit({ name: 'Bo', phones: [] })).draft).toEqual({
      ...both,
      name: 'Bo',
      phones: [],
    })
    expect(readScreen().phones).toEqual([])
    await button('Reset').click()
    await expectScreen(both)
    expect((await edit({})).draft).toEqual(both)

    const left = await edit({ name: 'Cy' })
    const other = { ...GRACE, address: { street: 'Storgata', zip: '0155' } }
    await load(2, other)
    expect(await ask('save_user', { draftId: left.draftId })).toMatchObject({ code: 'stale' })
    await expectScreen(other)
    const second = await edit({ name: 'Di' })
    expect(second.draft).toEqual({ ...other, name: 'Di' })
    await button('Save').click()
    await expectSent(second, 2)
    expect(saved).toEqual([
      { id: 1, values: toRecord(both) },
      { id: 2, values: toRecord({ ...other, name: 'Di' }) },
    ])
  })
}
