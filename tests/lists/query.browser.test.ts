import { yieldToRender } from '@toolmount/core/internal'
import { expect, test, vi } from 'vitest'
import * as z from 'zod'
import { failure, untilArrived } from '../commit/support.js'
import { call, expectTools, findTool, waitForTool } from '../support/agent.js'
import { eachList, idsOf, makeTasks } from './support.js'

const show = (input) => call('show_tasks', input)

eachList((openList) => {
  test('with no input it reads the columns of the rows on screen, and sets nothing', async () => {
    const set = vi.fn()
    openList({ set }, { pageSize: 2 })
    expect(await show()).toEqual({
      rows: [
        { id: 1, title: 'Fix 1', status: 'open' },
        { id: 2, title: 'Plan 2', status: 'closed' },
      ],
      total: 12,
      page: 1,
      pageCount: 6,
      filters: {},
    })
    expect(set).not.toHaveBeenCalled()
    expect((await findTool('show_tasks')).annotations.untrustedContentHint).toBe(true)
  })

  test('what is left out or null stays, and a new filter goes to page 1', async () => {
    openList({}, { pageSize: 2 })
    await show({ filters: { status: ['open'] }, sortBy: 'id', descending: true })
    const second = await show({ page: 2, filters: { search: null }, sortBy: null, skip: null })
    expect(idsOf(second)).toEqual([7, 5])
    expect(await show({ filters: { search: 'Fix' } })).toMatchObject({
      page: 1,
      total: 2,
      filters: { search: 'Fix', status: ['open'] },
      sort: { by: 'id', descending: true },
    })
    const cleared = await show({ clearFilters: ['status'] })
    expect([cleared.filters, cleared.total]).toEqual([{ search: 'Fix' }, 4])
  })

  test('a change of letter case is a change, and the app may tidy what it is given', async () => {
    function set({ filters, ...query }, app) {
      app.update({ query: { ...query, filters: { search: filters.search.trim() } } })
    }
    openList({ set })
    expect(await show({ filters: { search: ' Fix ' } })).toMatchObject({ total: 4 })
    expect(await show({ filters: { search: 'fix' } })).toMatchObject({ total: 0 })
  })

  test('a filter outside the schema is kept, and never shown', async () => {
    const set = vi.fn((query, app) => app.update({ query }))
    openList({ set }, { query: { filters: { tenant: 'acme' }, page: 2 } })
    const answer = await show({ filters: { search: 'Fix' }, sortBy: 'title' })
    expect(answer.filters).toEqual({ search: 'Fix' })
    expect(set.mock.calls.map(([query]) => query)).toEqual([
      {
        filters: { tenant: 'acme', search: 'Fix' },
        sort: { by: 'title', descending: false },
        page: 1,
      },
    ])
  })

  test('input that does not fit is refused by its path, and sets nothing', async () => {
    const set = vi.fn()
    openList({ set })
    for (const [input, path] of [
      [{ filters: { status: ['lost'] } }, 'filters.status.0'],
      [{ filters: { search: 'x'.repeat(21) } }, 'filters.search'],
      [{ filters: { tenant: 'other' } }, 'filters.tenant'],
      [{ filters: 'open' }, 'filters'],
      [{ search: 'Fix' }, 'search'],
      [{ clearFilters: ['tenant'] }, 'clearFilters'],
      [{ sortBy: 'owner' }, 'sortBy'],
      [{ descending: true }, 'descending'],
      [{ page: 0 }, 'page'],
      [{ page: 4 }, 'page'],
      [{ skip: -1 }, 'skip'],
    ]) {
      expect(await show(input)).toMatchObject({ code: 'invalid_input', issues: [{ path }] })
    }
    expect(set).not.toHaveBeenCalled()
  })

  test('input is repaired, and a date arrives as one', async () => {
    const set = vi.fn((query, app) => app.update({ query }))
    openList({ set, filters: z.object({ since: z.date(), minPrice: z.number() }) })
    const since = '2030-01-31T09:30:00.000Z'
    const answer = await show({ filters: { since, min_price: '5' }, page: '2' })
    expect(answer).toMatchObject({ page: 2, filters: { since, minPrice: 5 } })
    expect(set.mock.calls[0][0].filters.since).toEqual(new Date(since))
  })

  test('filters may be plain JSON Schema', async () => {
    const properties = { search: { type: 'string', minLength: 2 }, other: { type: 'string' } }
    openList({ filters: { type: 'object', properties, required: ['search', 'other'] } })
    expect(await show({ filters: { search: 'Fix' } })).toMatchObject({ total: 4 })
    expect(await show({ filters: { search: 'F' } })).toMatchObject(failure('invalid_input'))
  })

  test('it answers only once the rows have loaded', async () => {
    const set = vi.fn((query, app) => app.update({ query, loading: true }))
    const app = openList({ set })
    const answered = vi.fn((answer) => answer)
    const answer = show({ page: 2 }).then(answered)
    await vi.waitUntil(() => set.mock.calls.length)
    for (let round = 0; round < 20; round++) await yieldToRender()
    expect(answered).not.toHaveBeenCalled()
    await app.set({ loading: false, tasks: makeTasks(7) })
    expect(idsOf(await answer)).toEqual([6, 7])
  })

  test('a failed load is a failure, without the values outside the columns', async () => {
    const error = new Error('No index for owner1@example.com.')
    openList({ set: (query, app) => app.update({ query, error }) })
    expect(await show({ sortBy: 'id' })).toEqual({
      ...failure('failed'),
      error: 'No index for [hidden].',
    })
  })

  test('a table that goes back to page 1 after a sort is given the page again', async () => {
    let sortedBy
    function set(query, app) {
      app.update({ query: query.sort.by === sortedBy ? query : { ...query, page: 1 } })
      sortedBy = query.sort.by
    }
    openList({ set })
    expect(idsOf(await show({ sortBy: 'id', descending: true, page: 3 }))).toEqual([2, 1])
  })

  test('a list that shows another query fails, and is not overruled @full', async () => {
    const query = { filters: { search: 'Plan', tenant: 'acme' }, page: 1 }
    const set = vi.fn((_, app) => app.update({ query }))
    openList({ set })
    expect(await show({ filters: { search: 'Fix' } })).toEqual({
      ...failure('failed'),
      error: 'The list did not keep that query. It shows {"filters":{"search":"Plan"},"page":1}.',
    })
    expect(set).toHaveBeenCalledOnce()
  })

  test('a plain read answers with whatever page the list settles on', async () => {
    const app = openList({}, { query: { filters: {}, page: 2 }, loading: true })
    const result = show({})
    await untilArrived(1)
    await yieldToRender()
    await app.set({ query: { filters: {}, page: 1 }, loading: false })
    expect(await result).toMatchObject({ page: 1 })
  })

  test('a change of account during a load gives none of the next one’s rows', async () => {
    const set = vi.fn((query, app) => app.update({ query, loading: true }))
    const app = openList({ set }, { account: 'ada' })
    const answer = show({ page: 2 })
    await vi.waitUntil(() => set.mock.calls.length)
    for (let round = 0; round < 20; round++) await yieldToRender()
    await app.set({ account: 'bob', loading: false })
    expect(await answer).toMatchObject({ ok: false })
  })

  test('a page of 10,000 rows is cut between rows, and skip reads on', async () => {
    openList({}, { tasks: makeTasks(10_000), pageSize: 10_000 })
    const first = await show()
    expect(JSON.stringify(first).length).toBeLessThanOrEqual(20_000)
    expect(JSON.stringify(first).length).toBeGreaterThan(19_900)
    expect(first.rows.length + first.omitted).toBe(10_000)
    expect((await show({ skip: first.rows.length })).rows[0].id).toBe(first.rows.length + 1)
    const last = await show({ skip: 9998 })
    expect([idsOf(last), last.omitted]).toEqual([[9999, 10_000], undefined])
  })

  test('its tools come and go together, and each part has its own switch', async () => {
    const part = { description: 'Does it.', title: 'Do it', execute() {} }
    const app = openList({
      open: { ...part, name: 'open_task' },
      actions: [
        { ...part, name: 'close_tasks' },
        { ...part, name: 'delete_tasks', enabled: false },
      ],
    })
    await waitForTool('show_tasks')
    await expectTools('show_tasks', 'open_task', 'close_tasks')
    await app.set({ enabled: false })
    await expectTools()
  })
})
