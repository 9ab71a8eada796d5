import * as z from 'zod'
import { eachShop } from '../commit/support.js'
import { list } from '../support/tree.js'

export const makeTasks = (length = 12) =>
  Array.from({ length }, (_, at) => ({
    id: at + 1,
    title: `${['Fix', 'Plan', 'Ship'][at % 3]} ${at + 1}`,
    status: at % 2 ? 'closed' : 'open',
    owner: { email: `owner${at + 1}@example.com` },
  }))

const Filters = z.object({
  search: z.string().max(20),
  status: z.array(z.enum(['open', 'closed'])).default([]),
})

export function stateOf({ tasks, query, pageSize = 5, loading, error }) {
  const { filters, sort, page } = query
  const all = tasks.filter(
    ({ title, status }) =>
      title.includes(filters.search ?? '') &&
      (!filters.status?.length || filters.status.includes(status)),
  )
  if (sort) all.sort((a, b) => (a[sort.by] > b[sort.by] === sort.descending ? -1 : 1))
  const rows = all.slice((page - 1) * pageSize, page * pageSize)
  const pageCount = Math.ceil(all.length / pageSize)
  return { ...query, rows, total: all.length, pageCount, loading, error }
}

/**
 * `openList(options, state)` mounts a table of tasks whose query is the component's state.
 * `options.set(query, app)` takes the place of the model's own.
 */
export function eachList(suite) {
  eachShop((open) => {
    suite(({ set = (query, app) => app.update({ query }), ...options } = {}, state, registry) => {
      const app = open(
        (now) => [
          now.beside,
          !now.isGone &&
            list({
              name: 'show_tasks',
              description: 'Shows the tasks.',
              model: { get: () => stateOf(now), set: (query) => set(query, app) },
              columns: ['id', 'title', 'status'],
              filters: Filters,
              sortBy: ['id', 'title'],
              label: (task) => task.title,
              resetKey: now.account,
              enabled: now.enabled ?? true,
              ...options,
            }),
        ],
        { state: { tasks: makeTasks(), query: { filters: {}, page: 1 }, ...state }, ...registry },
      )
      return app
    })
  })
}

export const idsOf = ({ rows }) => rows.map(({ id }) => id)
