import type {
  Confirmation,
  ExecuteContext,
  Guards,
  Lifetime,
  ToolIdentity,
} from '../definition/tool.js'
import type { InputOf, OutputOf, Schema } from '../schema/types.js'
import type { MaybePromise } from '../shared/types.js'

export type RowId = string | number

export interface ListSort {
  by: string
  descending: boolean
}

/** Which rows a list shows. A filter that is not set is absent, and pages count from 1. */
export interface ListQuery<Filters = Record<string, unknown>> {
  filters: Partial<Filters>
  sort?: ListSort
  page: number
}

/** What a list shows now. */
export interface ListState<Row> {
  filters: object
  sort?: ListSort
  page: number
  /** The rows of this page. */
  rows: readonly Row[]
  /** How many rows match the filters, on all pages. */
  total: number | undefined
  pageCount?: number
  /** `rows` do not answer the query yet. */
  loading?: boolean
  error?: unknown
}

/** The app's own table. */
export interface ListModel<Row, Filters = Record<string, unknown>> {
  get(): ListState<Row>
  /** Gets the whole next query. */
  set(query: ListQuery<Filters>): unknown
}

type Limits = Pick<Guards<unknown>, 'rateLimit' | 'timeoutMs'>

/** What the tool that opens a row and each action have in common. */
export interface RowToolSettings extends ToolIdentity, Limits, Pick<Lifetime, 'enabled'> {}

export interface OpenHandlers<Row> {
  authorize?(row: Row): MaybePromise<boolean | string>
  execute(row: Row, context: ExecuteContext): unknown
}

export interface ListOpen<Row> extends RowToolSettings, OpenHandlers<Row> {
  /** It is refused over the person's unsent edit, unless this is `false`. */
  navigates?: boolean
}

export type ActionHandlers<Row, Input> = {
  authorize?(rows: Row[], input: Input): MaybePromise<boolean | string>
  /** Adds to the request, which always names the rows. Its `details` take the place of the input. */
  confirm?(rows: Row[], input: Input): Partial<Confirmation>
} & (
  | { execute(rows: Row[], input: Input, context: ExecuteContext): unknown; each?: undefined }
  | { each(row: Row, input: Input, context: ExecuteContext): unknown; execute?: undefined }
)

/** A commit on some rows. `I` is the type of its schema. */
export type ListAction<Row, I = unknown> = RowToolSettings & {
  /** The title of the person's request. */
  title: string
  /** What it takes besides `ids`. */
  inputSchema?: I
} & ActionHandlers<Row, OutputOf<I>>

/** The keys of a row, or of any kind of row in a union. */
export type ColumnOf<Row> = Row extends unknown ? keyof Row & string : never

export interface ListSettings<Row> extends ToolIdentity, Lifetime, Limits {
  /** All that the agent sees of a row. */
  columns: readonly ColumnOf<Row>[]
  sortBy?: readonly ColumnOf<Row>[]
}

export interface RowNames<Row> {
  /** Names a row to the person. Default: its id. */
  label?(row: Row): string
  /** Default: the row's `id`. */
  rowId?(row: Row): RowId
}

/** `F` is the type of the filters' schema, and `Inputs` has that of each action's. */
export interface ListToolOptions<Row, F = Schema, Inputs extends readonly unknown[] = Schema[]>
  extends ListSettings<NoInfer<Row>>, RowNames<NoInfer<Row>> {
  model: ListModel<Row, NoInfer<InputOf<F>>>
  /** An object with a field for each filter that the agent may see and set. */
  filters?: F
  open?: ListOpen<NoInfer<Row>>
  actions?: { readonly [K in keyof Inputs]: ListAction<NoInfer<Row>, Inputs[K]> }
}

/** A list as the core sees it, whatever its rows and schemas. */
export type AnyRow = Record<string, unknown>
export type AnyList = ListToolOptions<AnyRow>
export type AnyAction = ListAction<AnyRow, Schema>
