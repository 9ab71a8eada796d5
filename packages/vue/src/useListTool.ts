import type { ListModel, ListOpen, Schema } from '@toolmount/core'
import {
  createListTool,
  type ActionHandlers,
  type AnyList,
  type InputOf,
  type ListSettings,
  type Mountable,
  type OpenHandlers,
  type OutputOf,
  type Owner,
  type RowNames,
  type RowToolSettings,
} from '@toolmount/core/binding'
import { toValue, type MaybeRefOrGetter } from 'vue'
import type { MaybeRefs, Unwrapped } from './types.js'
import { useWatched } from './useWatched.js'

type ReactiveAction<Row, I> = MaybeRefs<RowToolSettings & { title: string }> & {
  inputSchema?: I
} & ActionHandlers<Row, OutputOf<Unwrapped<I>>>

/** A list whose options may be refs or getters. */
export type ReactiveListTool<Row, F = Schema, Inputs extends readonly unknown[] = Schema[]> = {
  model: ListModel<Row, NoInfer<InputOf<Unwrapped<F>>>>
  filters?: F
  open?: MaybeRefs<Omit<ListOpen<Row>, keyof OpenHandlers<Row>>> & OpenHandlers<NoInfer<Row>>
  actions?: { readonly [K in keyof Inputs]: ReactiveAction<NoInfer<Row>, Inputs[K]> }
} & MaybeRefs<ListSettings<NoInfer<Row>>> &
  RowNames<NoInfer<Row>>

// A list's options are read as those of several tools, so no other hook pays for their names.
// A function among them would be taken for a getter, and so gets one.
function toParts({ filters, label, rowId, open, actions, ...list }: AnyList): unknown[] {
  const own = { ...list, schema: filters, label: () => label, rowId: () => rowId }
  const parts = (toValue(actions) ?? []).map((action) => ({ ...action, each: () => action.each }))
  return [own, open, ...parts]
}

function createFromParts(owner: Owner): Mountable<Record<string, unknown>[]> {
  const list = createListTool(owner)
  return {
    ...list,
    update([own, open, ...actions]) {
      const options = { ...own, filters: own!.schema, open: open!.execute && open, actions }
      list.update(options as unknown as AnyList)
    },
  }
}

/** Offers a table: a tool to search, sort and page it, one to open a row, and its actions. */
export function useListTool<Row, const F extends Schema, const Inputs extends readonly unknown[]>(
  options: MaybeRefOrGetter<ReactiveListTool<Row, F, Inputs>>,
): void {
  useWatched(createFromParts, () => toParts(toValue(options) as unknown as AnyList))
}
