import { ToolError } from '@toolmount/core'
import { attempts } from '../../packages/core/src/retry/Attempt.js'
import { expect, test, vi } from 'vitest'
import * as z from 'zod'
import { failure, gated, refundDraft } from '../commit/support.js'
import { call } from '../support/agent.js'
import { eachList, makeTasks } from './support.js'

const action = (handlers) => ({
  actions: [
    {
      name: 'move_tasks',
      description: 'Moves tasks.',
      title: 'Move tasks',
      inputSchema: z.object({ to: z.string().default('Done') }),
      ...handlers,
    },
  ],
})
const move = (ids, input) => call('move_tasks', { ids, ...input })

async function approved(app, ids, input) {
  const answer = move(ids, input)
  const asked = await app.asked.next()
  asked.resolve(true)
  return { request: asked.input, answer: await answer }
}

/** An `each` that fails for the ids in `faults`, and notes the key of each run. */
function flaky(faults) {
  const runs = []
  function each({ id }, _, { idempotencyKey }) {
    runs.push([id, idempotencyKey])
    return faults[id]?.()
  }
  return { each, faults, take: () => Object.fromEntries(runs.splice(0)) }
}
const refuse = () => new Response('', { status: 422 })
const loseReply = () => Promise.reject(new TypeError('Failed to fetch'))

eachList((openList) => {
  test('open gets the whole row, and the agent only its id', async () => {
    const execute = vi.fn((task) => task)
    openList({ open: { name: 'open_task', description: 'Opens a task.', execute } })
    expect(await call('open_task', { id: '2' })).toEqual({ opened: 2 })
    expect(execute.mock.calls[0][0]).toEqual(makeTasks()[1])
    expect(await call('open_task', { id: 9 })).toMatchObject(failure('invalid_input'))
  })

  test("open leaves the person's unsent edit alone", async () => {
    const [execute, probe] = [vi.fn(), {}]
    const open = { name: 'open_task', description: 'Opens a task.', execute }
    openList({ open }, { beside: refundDraft(probe) })
    probe.current.edit({ note: 'Half a sent' })
    expect(await call('open_task', { id: 2 })).toMatchObject(failure('conflict'))
    expect(execute).not.toHaveBeenCalled()
  })

  test('one request names every row and the input, and one run gets them', async () => {
    const execute = vi.fn((tasks) => tasks)
    const tasks = makeTasks()
    tasks[1].title = 'Fix 1'
    tasks[2].title = 'Two\nlines'
    const app = openList(action({ execute }), { tasks })
    const { request, answer } = await approved(app, [3, '1', 2, 3])
    expect(request).toMatchObject({ title: 'Move tasks' })
    expect(request.details).toEqual({ 'Rows (3)': 'Two lines\nFix 1 (1)\nFix 1 (2)', To: 'Done' })
    expect(answer).toEqual({ done: [3, 1, 2] })
    expect(execute.mock.calls).toEqual([
      [[tasks[2], tasks[0], tasks[1]], { to: 'Done' }, expect.anything()],
    ])
  })

  test('an execute for all the rows may say that it did only some', async () => {
    const details = { done: [1], failed: [{ id: 2, code: 'locked', error: 'It is locked.' }] }
    const execute = () => Promise.reject(new ToolError('partial', 'One is locked.', details))
    const app = openList(action({ execute }))
    expect((await approved(app, [1, 2])).answer).toMatchObject({ code: 'partial', ...details })
  })

  test('a decline runs no row', async () => {
    const each = vi.fn()
    const app = openList(action({ each }))
    const answer = move([1, 2])
    await app.answer(false)
    expect(await answer).toMatchObject(failure('declined'))
    expect(each).not.toHaveBeenCalled()
  })

  test('it takes 1 to 100 ids, and the fields of its own schema', async () => {
    const app = openList(action({ execute() {} }), { tasks: makeTasks(101), pageSize: 101 })
    const ids = makeTasks(101).map(({ id }) => id)
    for (const [input, path] of [
      [{ ids }, 'ids'],
      [{ ids: [] }, 'ids'],
      [{ ids: [{}] }, 'ids'],
      [{ ids: [1], to: {} }, 'to'],
      [{ ids: [1], force: true }, 'force'],
    ]) {
      const answer = await call('move_tasks', input)
      expect(answer).toMatchObject({ code: 'invalid_input', issues: [{ path }] })
    }
    expect((await approved(app, ids.slice(1))).answer.done).toHaveLength(100)
  })

  test('a row off screen is taken only if it was shown for this account', async () => {
    const execute = vi.fn()
    const app = openList(action({ execute }), { account: 'ada' })
    const unknown = { code: 'invalid_input', issues: [{ path: 'ids.1' }] }
    expect(await move([1, 7])).toMatchObject(unknown)
    await call('show_tasks', { page: 2 })
    await call('show_tasks', { page: 1 })
    expect((await approved(app, [1, 7])).answer).toEqual({ done: [1, 7] })
    expect(execute.mock.calls[0][0][1]).toEqual(makeTasks()[6])

    await app.set({ account: 'bob' })
    expect(await move([1, 7])).toMatchObject(unknown)
  })

  test('rowId names the rows that have no id', async () => {
    const rowId = (task) => task.title.replace(' ', '-')
    const app = openList({ ...action({ execute() {} }), rowId, columns: ['status'] })
    expect((await call('show_tasks')).rows[0]).toEqual({ id: 'Fix-1', status: 'open' })
    expect((await approved(app, ['Fix-1'])).answer).toEqual({ done: ['Fix-1'] })
  })

  test.each([
    ['changes', (tasks) => (tasks[1].status = 'open')],
    ['changes outside the columns', (tasks) => (tasks[1].owner.email = 'new@example.com')],
    ['leaves', (tasks) => tasks.splice(1, 1)],
  ])('a row that %s under the dialog makes the call stale', async (_, change) => {
    const each = vi.fn()
    const app = openList({ ...action({ each }), label: (task) => task.owner.email })
    const answer = move([1, 2])
    const asked = await app.asked.next()
    const tasks = makeTasks()
    change(tasks)
    await app.set({ tasks })
    asked.resolve(true)
    expect(await answer).toMatchObject({ code: 'stale', error: expect.stringContaining('(2)') })
    expect(JSON.stringify(await answer)).not.toContain('example.com')
    expect(each).not.toHaveBeenCalled()
  })

  test('a refetch of equal rows, or a change to another row, is not stale', async () => {
    const app = openList(action({ each() {} }))
    const answer = move([1, 2])
    const asked = await app.asked.next()
    await app.set({ tasks: makeTasks().with(3, { id: 4, title: 'Other' }) })
    asked.resolve(true)
    expect(await answer).toEqual({ done: [1, 2] })
  })

  test('no error quotes a value outside the columns', async () => {
    const quote = (task) => `${task.title} belongs to ${task.owner.email}.`
    const error = 'Fix 1 belongs to [hidden].'
    const fail = (task) => {
      const issues = [{ path: 'id', message: quote(task) }]
      throw new ToolError('locked', quote(task), { issues, draft: task })
    }
    const part = { description: 'Does it.', title: 'Do it' }
    const app = openList({
      open: { ...part, name: 'open_task', execute: fail },
      actions: [
        { ...part, name: 'all', execute: ([task]) => fail(task) },
        { ...part, name: 'each', each: fail },
        { ...part, name: 'guarded', authorize: ([task]) => quote(task), each() {} },
      ],
    })
    const locked = { ...failure('locked'), error, issues: [{ path: 'id', message: error }] }
    expect(await call('open_task', { id: 1 })).toEqual(locked)
    expect(await call('guarded', { ids: [1] })).toEqual({ ...failure('forbidden'), error })
    void app.answer(true)
    expect(await call('all', { ids: [1] })).toEqual(locked)
    void app.answer(true)
    expect((await call('each', { ids: [1] })).failed).toEqual([{ id: 1, code: 'locked', error }])
  })

  test('of five rows one fails and one’s reply is lost; retries run only those', async () => {
    const { each, faults, take } = flaky({ 2: refuse, 4: loseReply })
    const app = openList(action({ each }))
    const first = await approved(app, [1, 2, 3, 4, 5])
    expect(first.answer).toEqual({
      ...failure('partial'),
      error: '3 of 5 rows are done. A call with the same input runs only the others.',
      done: [1, 3, 5],
      failed: [
        { id: 2, code: 'failed', error: 'The request failed with status 422.' },
        { id: 4, code: 'outcome_unknown', error: expect.stringContaining('Failed to fetch') },
      ],
    })
    expect(first.request.retry).toBeUndefined()
    const keys = take()
    expect(new Set(Object.values(keys)).size).toBe(5)

    delete faults[4]
    const subset = await approved(app, ['4', 1], { to: 'Done' })
    expect(subset.request).toMatchObject({
      retry: true,
      details: { 'Rows (1)': 'Fix 4', 'Already done (1)': 'Fix 1' },
    })
    expect([subset.answer, take()]).toEqual([{ done: [4, 1] }, { 4: keys[4] }])

    delete faults[2]
    const rest = await approved(app, [1, 2, 3, 4, 5])
    expect(rest.request.retry).toBeUndefined()
    expect([rest.answer, take()]).toEqual([{ done: [1, 2, 3, 4, 5] }, { 2: keys[2] }])

    // All have succeeded, so the same call is now a new action.
    await approved(app, [1, 2, 3, 4, 5])
    const next = Object.values(take())
    expect(new Set([...next, ...Object.values(keys)]).size).toBe(10)
  })

  test('a retry finds the rows that the first call took off the screen', async () => {
    const { each, faults, take } = flaky({ 2: loseReply })
    const app = openList(action({ each }))
    await approved(app, [1, 2])
    const keys = take()
    await app.set({ tasks: makeTasks().slice(2) })
    delete faults[2]
    expect((await approved(app, [1, 2])).answer).toEqual({ done: [1, 2] })
    expect(take()).toEqual({ 2: keys[2] })
  })

  test('a row that never succeeds bars neither other input nor other rows', async () => {
    const { each, take } = flaky({ 2: refuse })
    const app = openList(action({ each }))
    const keysOf = async (...args) => (await approved(app, ...args), Object.values(take()))
    const keys = [
      ...(await keysOf([1, 2])),
      ...(await keysOf([3])),
      ...(await keysOf([3])),
      ...(await keysOf([1])),
      ...(await keysOf([1], { to: 'Backlog' })),
      ...(await keysOf([1])),
    ]
    // Only the first repeat for row 1 is a retry. The second undoes the move to the backlog.
    expect([keys.length, new Set(keys).size]).toEqual([6, 6])
  })

  test('the rows’ keys outlast a reload', async () => {
    const items = new Map()
    const storage = {
      getItem: (name) => items.get(name) ?? null,
      setItem: (name, text) => items.set(name, text),
      removeItem: (name) => items.delete(name),
    }
    const { each, take } = flaky({ 2: loseReply })
    const app = openList(action({ each }), {}, { storage })
    await approved(app, [1, 2])
    const keys = take()
    attempts.forget()
    expect((await approved(app, [2, 1])).request.retry).toBe(true)
    expect(take()).toEqual(keys)
  })

  test('a row that hangs is in doubt, and the others are still reported', async () => {
    const each = vi.fn(({ id }) => id === 1 && new Promise(() => {}))
    const app = openList(action({ each, timeoutMs: 20_000 }))
    const answer = move([1, 2, 3, 4, 5])
    const asked = await app.asked.next()
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'], shouldAdvanceTime: true })
    asked.resolve(true)
    await vi.waitUntil(() => each.mock.calls.length === 5)
    await vi.advanceTimersByTimeAsync(19_600)
    expect(await answer).toMatchObject({
      code: 'partial',
      done: [2, 3, 4, 5],
      failed: [{ id: 1, code: 'outcome_unknown' }],
    })
  })

  test('no further row starts after a change of account', async () => {
    const each = gated()
    const app = openList(action({ each }), { account: 'ada' })
    const answer = approved(app, [1, 2, 3, 4, 5])
    const runs = await Promise.all([1, 2, 3, 4].map(each.next))
    await app.set({ account: 'bob' })
    runs.forEach((run) => run.resolve())
    expect((await answer).answer).toMatchObject({
      done: [1, 2, 3, 4],
      failed: [{ id: 5, code: 'cancelled' }],
    })
    expect(each).toHaveBeenCalledTimes(4)
  })
})
