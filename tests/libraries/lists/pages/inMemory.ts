// TanStack tables that hold every row and their own state. `t` is either framework's package.
import { loadTasks, PAGE_SIZE } from './tasks'

const common = {
  columns: [{ accessorKey: 'title' }, { accessorKey: 'status' }],
  initialState: { pagination: { pageIndex: 0, pageSize: PAGE_SIZE } },
}

export const version8 = (t) => ({
  ...common,
  getCoreRowModel: t.getCoreRowModel(),
  getFilteredRowModel: t.getFilteredRowModel(),
  getSortedRowModel: t.getSortedRowModel(),
  getPaginationRowModel: t.getPaginationRowModel(),
})

export const version9 = (t) => ({
  ...common,
  features: t.tableFeatures({
    ...t.stockFeatures,
    filteredRowModel: t.createFilteredRowModel(),
    sortedRowModel: t.createSortedRowModel(),
    paginatedRowModel: t.createPaginatedRowModel(),
    filterFns: t.filterFns,
    sortFns: t.sortFns,
  }),
})

export const NO_TASKS = []

export const allTasks = {
  queryKey: ['tasks'],
  queryFn: async () => (await loadTasks({ filters: {}, page: 1, pageSize: 1000 })).rows,
}

/** `h` is either framework's. */
export function draw(h, table) {
  const onClick = () => table.getColumn('title').toggleSorting(false)
  const cells = ({ title, status }) => h('td', null, `${title} ${status}`)
  const rows = table.getRowModel().rows.map((row) => h('tr', { key: row.id }, cells(row.original)))
  const head = h('thead', null, h('tr', null, h('th', { onClick }, 'Title')))
  return h('table', null, head, h('tbody', null, rows))
}
