import type { ListModel, ListState } from './types.js'

interface TableState {
  columnFilters?: { id: string; value: unknown }[]
  globalFilter?: unknown
  sorting?: { id: string; desc: boolean }[]
  pagination?: { pageIndex: number; pageSize: number }
}

/** What is used of a table. In version 9 it has only the methods of the features that it names. */
interface TanStackTable<Row> {
  options: object
  getRowModel(): { rows: { original: Row; getIsGrouped?(): boolean }[] }
  getAllLeafColumns(): { id: string }[]
  /** Version 8 has the first, and version 9 the second. */
  getState?(): TableState
  store?: { get(): object }
  getRowCount?(): number
  getPageCount?(): number
  setColumnFilters?(filters: NonNullable<TableState['columnFilters']>): void
  setGlobalFilter?(value: unknown): void
  setSorting?(sorting: NonNullable<TableState['sorting']>): void
  setPagination?(pagination: NonNullable<TableState['pagination']>): void
}

type Status = Pick<ListState<unknown>, 'loading' | 'error'>

/**
 * A list's model of a TanStack Table. The filter `search` is its global filter, and any other is
 * that of the column with its name. `status` is for rows that come from a server.
 */
export function fromTanStackTable<Row>(
  table: TanStackTable<Row>,
  status?: () => Status,
): ListModel<Row> {
  const readState = (): TableState => table.getState?.() ?? table.store!.get()
  const isGlobal = (name: string): boolean =>
    name === 'search' && !table.getAllLeafColumns().some(({ id }) => id === name)

  function count(shown: number): Pick<ListState<Row>, 'total' | 'pageCount'> {
    const { manualPagination, rowCount, pageCount = -1 } = table.options as Record<string, number>
    // With no `rowCount`, the table takes the server's one page for all that there is.
    if (manualPagination && rowCount === undefined) {
      return { total: undefined, pageCount: pageCount < 0 ? undefined : pageCount }
    }
    const total = table.getRowCount?.() ?? shown
    // A table that does not page still counts pages of ten.
    return { total, pageCount: shown < total ? table.getPageCount?.() : 1 }
  }

  return {
    get() {
      const { columnFilters = [], globalFilter, sorting: [sort] = [], pagination } = readState()
      const { rows } = table.getRowModel()
      return {
        filters: {
          search: globalFilter,
          ...Object.fromEntries(columnFilters.map(({ id, value }) => [id, value])),
        },
        sort: sort && { by: sort.id, descending: sort.desc },
        page: (pagination?.pageIndex ?? 0) + 1,
        rows: rows.filter((row) => !row.getIsGrouped?.()).map(({ original }) => original),
        ...count(rows.length),
        ...status?.(),
      }
    },

    // Only what differs is set, which keeps the person's second sort column.
    set({ filters, sort, page }) {
      const { columnFilters = [], globalFilter, sorting: [old] = [], pagination } = readState()
      const next = Object.entries(filters)
        .filter(([id, value]) => value !== undefined && !isGlobal(id))
        .map(([id, value]) => ({ id, value }))
      if (JSON.stringify(next) !== JSON.stringify(columnFilters)) table.setColumnFilters?.(next)
      const search = filters.search ?? ''
      if (isGlobal('search') && search !== (globalFilter ?? '')) table.setGlobalFilter?.(search)
      if (sort && (sort.by !== old?.id || sort.descending !== old.desc)) {
        table.setSorting?.([{ id: sort.by, desc: sort.descending }])
      }
      if (pagination && pagination.pageIndex !== page - 1) {
        table.setPagination?.({ ...pagination, pageIndex: page - 1 })
      }
    },
  }
}
