// Relations and selects, which the agent sets by id or by label.
import { expect, test, vi } from 'vitest'
import * as z from 'zod'
import { call, waitForTool } from '../support/agent.js'
import { edit, openEditor, save } from './modelSupport.js'
import { eachShop, failure, gated, refundDraft } from './support.js'

const PEOPLE = [
  ...Array.from({ length: 10_000 }, (_, id) => ({ id, name: `Person ${id}`, salary: 'hidden-1' })),
  { id: 10_001, name: 'Zoë Marsh', salary: 'hidden-2' },
  { id: 10_002, name: 'Sam Lee', salary: 'hidden-3' },
  { id: 10_003, name: 'Sam Lee', salary: 'hidden-4' },
  { id: 10_004, name: '7', salary: 'hidden-5' },
]

/** As a server's search does: by id or by a part of the name, and one page of them. */
function findPeople(words) {
  const isNamed = ({ name }) => name.toLowerCase().includes(words.toLowerCase())
  const rank = ({ id, name }) => Number(`${id}` === words || name === words)
  const found = PEOPLE.filter((each) => rank(each) || isNamed(each))
  return found.sort((a, b) => rank(b) - rank(a)).slice(0, 25)
}
const byId = async (words) => findPeople(words).map(({ id, name }) => ({ id, label: name }))
const byObject = async (words) =>
  findPeople(words).map((value) => ({ id: value.id, label: value.name, value }))

const STATUSES = [
  { id: 'todo', label: 'To do' },
  { id: 'wip', label: 'In progress' },
]

const Task = z.object({
  title: z.string(),
  ownerId: z.number().nullable().meta({ title: 'Owner', description: 'Who does it.' }),
  status: z.enum(['todo', 'wip']),
  watcherIds: z.array(z.number()),
  reviewer: z.custom((value) => typeof value === 'object').optional(),
  steps: z.array(z.object({ name: z.string(), byId: z.number() })),
})

eachShop((open) => {
  function openTask({ values, choices, ...options } = {}) {
    const search = vi.fn(byId)
    const app = openEditor(open, {
      schema: Task,
      values: { title: 'Tidy', ownerId: 12, status: 'todo', watcherIds: [], steps: [], ...values },
      fields: undefined,
      choices: {
        ownerId: search,
        status: STATUSES,
        watcherIds: byId,
        reviewer: byObject,
        'steps.byId': byId,
        ...choices,
      },
      ...options,
    })
    return Object.assign(app, { search })
  }

  async function requestOf(app, prepared) {
    const result = save(prepared)
    const { input, resolve } = await app.asked.next()
    resolve(true)
    await result
    return input
  }

  test('one call sets a relation among 10,000 by name, and the person reads labels', async () => {
    const app = openTask()
    const prepared = await edit({
      ownerId: ' zoë marsh ',
      status: 'in progress',
      watcherIds: ['Person 9000', 44, '45'],
      steps: [{ name: 'Plan', byId: 'Person 9001' }],
    })
    const ids = { ownerId: 10_001, status: 'wip', watcherIds: [9000, 44, 45] }
    expect(app.values).toMatchObject({ ...ids, steps: [{ name: 'Plan', byId: 9001 }] })
    expect(app.search.mock.calls).toEqual([['zoë marsh', { signal: expect.any(AbortSignal) }]])
    expect(prepared.draft).toMatchObject(ids)
    expect(prepared.labels).toEqual({
      ownerId: 'Zoë Marsh',
      status: 'In progress',
      watcherIds: ['Person 9000', 'Person 44', 'Person 45'],
      'steps.byId': ['Person 9001'],
    })
    expect((await requestOf(app, prepared)).changes).toMatchObject([
      { label: 'Owner', from: 'Person 12', to: 'Zoë Marsh' },
      { label: 'Status', from: 'To do', to: 'In progress' },
      { from: '', to: 'Person 9000\nPerson 44\nPerson 45' },
      { to: 'By id: Person 9001, Name: Plan' },
    ])
    expect(app.execute.mock.calls[0][0]).toMatchObject(ids)
  })

  test('the schema takes an id or a label, and holds no data', async () => {
    openTask()
    const { properties } = (await waitForTool('edit_user')).inputSchema
    expect(properties.ownerId.description).toBe('Who does it. An id or a label.')
    expect(properties.status).toEqual({
      type: 'string',
      description: 'An id (todo, wip) or a label.',
    })
    expect(properties.watcherIds.type).toBe('array')
  })

  test('namesakes are never guessed between, and the person can tell them apart', async () => {
    const app = openTask({ values: { ownerId: 10_002 } })
    const refusal = await edit({ title: 'Other', ownerId: 'Sam Lee' })
    expect(refusal).toMatchObject(failure('invalid_input'))
    expect(refusal.issues[0]).toMatchObject({
      path: 'ownerId',
      candidates: [10_002, 10_003].map((id) => ({ id, label: 'Sam Lee' })),
    })
    expect(app.written).not.toHaveBeenCalled()
    expect((await requestOf(app, await edit({ ownerId: 10_003 }))).changes).toMatchObject([
      { from: 'Sam Lee (10002)', to: 'Sam Lee (10003)' },
    ])
  })

  test("one's id that is another's label is refused, and then taken as the id", async () => {
    const app = openTask()
    const { issues } = await edit({ ownerId: '7' })
    expect(issues[0].candidates.map(({ id }) => id)).toEqual([7, 10_004])
    await edit({ ownerId: '7' })
    expect(app.values.ownerId).toBe(7)
  })

  test.each([
    [{ ownerId: 'Zoë' }, 1],
    [{ ownerId: 'Person' }, 10],
    [{ ownerId: 'Nobody' }, undefined],
    [{ status: 'Done' }, 2],
    [{ watcherIds: [1, 'Sam Lee'] }, 2],
    [{ reviewer: { id: 1, name: 'Made up' } }, undefined],
    [{ watcherIds: Array.from({ length: 51 }, (_, at) => 100 + at) }, undefined],
  ])('anything but one exact match writes nothing: %j', async (patch, candidates) => {
    const app = openTask()
    const refusal = await edit(patch)
    expect(refusal).toMatchObject(failure('invalid_input'))
    expect(refusal.issues[0].candidates?.length).toBe(candidates)
    expect(app.written).not.toHaveBeenCalled()
  })

  test('an agent that may not read the form gets no candidates', async () => {
    openTask({ prepare: { name: 'edit_user', description: 'Edits.', authorize: () => false } })
    const refusal = await edit({ ownerId: 'Person' })
    expect(refusal).toMatchObject(failure('forbidden'))
    expect(refusal).not.toHaveProperty('issues')
  })

  test('a hidden field is neither searched for nor labelled', async () => {
    const app = openTask({ fields: ['title'] })
    expect(await edit({ ownerId: 'Person' })).toMatchObject(failure('invalid_input'))
    expect(await edit()).not.toHaveProperty('labels')
    expect(app.search).not.toHaveBeenCalled()
  })

  test('a search that fails or is slow writes nothing', async () => {
    const ownerId = gated()
    const app = openTask({ choices: { ownerId } })
    const failed = edit({ title: 'Other', ownerId: 'Zoë Marsh' })
    ;(await ownerId.next()).reject(new Error('The search is down.'))
    expect(await failed).toMatchObject({ code: 'failed', error: 'The search is down.' })

    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] })
    const slow = edit({ title: 'Other', ownerId: 'Zoë Marsh' })
    const search = await ownerId.next()
    await vi.advanceTimersByTimeAsync(10_001)
    expect(await slow).toMatchObject(failure('timeout'))
    expect(search.signal.aborted).toBe(true)
    vi.useRealTimers()
    search.resolve(await byId('Zoë Marsh'))
    await edit({ clearFields: ['ownerId'] })
    expect(app.written.mock.calls).toEqual([[{ ownerId: null }]])
  })

  test('a label that cannot be found stops nothing, and a held id stays usable', async () => {
    const down = () => Promise.reject(new Error('The search is down.'))
    const app = openTask({ values: { watcherIds: [-1] }, choices: { ownerId: down } })
    const { labels } = await edit({ watcherIds: [-1, 'Zoë Marsh'] })
    expect(labels).toEqual({ status: 'To do', watcherIds: [null, 'Zoë Marsh'] })
    expect(app.values.watcherIds).toEqual([-1, 10_001])
  })

  test('an object is written whole, and the agent learns its id alone', async () => {
    const old = { ...PEOPLE[3], team: 'hidden-old' }
    const app = openTask({ values: { reviewer: old } })
    expect(app.probe.current.changes).toEqual([])
    const read = await edit({ reviewer: 3 })
    expect(app.written).not.toHaveBeenCalled()
    const prepared = await edit({ reviewer: 'Zoë Marsh' })
    expect(app.values.reviewer).toEqual(PEOPLE[10_000])
    expect([read.draft.reviewer, prepared.draft.reviewer]).toEqual([3, 10_001])
    expect(JSON.stringify([read, prepared])).not.toContain('hidden')
    expect(app.probe.current.changes).toEqual([
      { field: 'reviewer', from: old, to: PEOPLE[10_000] },
    ])
    app.probe.current.revert()
    expect(app.values.reviewer).toEqual(old)
  })

  test("the saved record that execute returns has an object's id alone too", async () => {
    const app = openTask({ commit: { execute: (data) => ({ data }) } })
    const result = save(await edit({ reviewer: 'Zoë Marsh' }))
    await app.answer(true)
    expect((await result).data).toMatchObject({ reviewer: 10_001, ownerId: 12 })
  })

  test('a draft with no model takes labels too, and its schema judges the ids', async () => {
    const probe = {}
    const schema = z.object({
      ownerId: z.number().min(100),
      reviewer: z.object({ id: z.number() }),
      due: z.date().meta({ format: 'date' }),
    })
    open(() => [refundDraft(probe, {}, { schema, choices: { ownerId: byId, reviewer: byObject } })])
    const due = '2030-01-31T09:30:00.000Z'
    const refusal = await call('prepare', { ownerId: 'Person 99', reviewer: 200, due })
    expect(refusal).toMatchObject({ code: 'invalid_input', issues: [{ path: 'ownerId' }] })
    const prepared = await call('prepare', { ownerId: 'Zoë Marsh', reviewer: 'Person 9000', due })
    expect(prepared).toEqual({
      status: 'draft_ready',
      draftId: expect.any(String),
      draft: { ownerId: 10_001, reviewer: 9000, due },
      labels: { ownerId: 'Zoë Marsh', reviewer: 'Person 9000' },
      next: 'send',
    })
    expect(probe.current.values).toEqual({
      ownerId: 10_001,
      reviewer: PEOPLE[9000],
      due: new Date(due),
    })
  })
})
