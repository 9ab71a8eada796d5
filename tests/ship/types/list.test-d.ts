import { fromTanStackTable, useListTool, type ListModel, type ListQuery } from 'binding'
import { expectTypeOf } from 'vitest'
import * as z from 'zod'
import { named, valibot, zod, type Parsed } from './schemas.js'

interface Task {
  id: number
  title: string
  email: string
}
declare const rows: Task[]
declare const model: ListModel<Task>
const action = { ...named, title: 'Do it' }

useListTool({
  ...named,
  model: {
    get: () => ({ filters: {}, page: 1, rows, total: 1 }),
    set: (query) => expectTypeOf(query).toEqualTypeOf<ListQuery<{ search: string }>>(),
  },
  columns: ['id', 'title'],
  filters: z.object({ search: z.string() }),
  sortBy: ['title'],
  label: (task) => task.title,
  rowId: (task) => task.email,
  open: { ...named, execute: (task) => expectTypeOf(task).toEqualTypeOf<Task>() },
  actions: [
    {
      ...action,
      inputSchema: zod,
      authorize: (tasks, input) => tasks[0]!.email === input.id,
      confirm: (tasks, input) => ({ details: { Count: tasks.length, Id: input.id } }),
      execute(tasks, input, context) {
        expectTypeOf(tasks).toEqualTypeOf<Task[]>()
        expectTypeOf(input).toEqualTypeOf<Parsed>()
        expectTypeOf(context.idempotencyKey).toEqualTypeOf<string>()
      },
    },
    {
      ...action,
      inputSchema: valibot,
      each(task, input) {
        expectTypeOf(task).toEqualTypeOf<Task>()
        expectTypeOf(input).toEqualTypeOf<Parsed>()
      },
    },
    { ...action, each: (task) => expectTypeOf(task).toEqualTypeOf<Task>() },
  ],
})

declare const table: {
  options: object
  getRowModel(): { rows: { original: Task }[] }
  getAllLeafColumns(): { id: string }[]
}
useListTool({
  ...named,
  model: fromTanStackTable(table, () => ({ loading: true })),
  columns: ['title'],
  filters: z.object({ search: z.string() }),
  label: (task) => task.title,
})

// @ts-expect-error No row has this key.
useListTool({ ...named, model, columns: ['titel'] })
// @ts-expect-error Nor this one.
useListTool({ ...named, model, columns: ['id'], sortBy: ['priority'] })
// @ts-expect-error An action needs a title.
useListTool({ ...named, model, columns: ['id'], actions: [{ ...named, each() {} }] })
// @ts-expect-error It has one handler or the other.
useListTool({ ...named, model, columns: ['id'], actions: [{ ...action, each() {}, execute() {} }] })
