// The agent's half of `useListTool`: what a call to each of its tools does.
import type { Call } from '../../call/Call.js'
import type { CallInput } from '../../call/CallInput.js'
import { toFailure } from '../../call/failure.js'
import { throwIfFailed } from '../../call/outcome.js'
import type { Confirmation, ExecuteContext } from '../../definition/tool.js'
import { parseInput } from '../../host/callFlow.js'
import { timeLimit } from '../../page/clock.js'
import { LOADING_WAIT_MS, waitWhile } from '../../page/wait.js'
import { fingerprint } from '../../shared/fingerprint.js'
import { toJson } from '../../shared/json.js'
import { ToolError } from '../../shared/ToolError.js'
import type { Failure } from '../../shared/types.js'
import type { AnyAction, AnyList, AnyRow, ListOpen, ListState, RowId } from '../types.js'
import { Batch } from './Batch.js'
import { filterFields, type QueryPatch } from './inputs.js'
import { isUnset, QueryChange } from './query.js'
import { Rows, type Target } from './Rows.js'

export { actionInput, openInput, queryInput } from './inputs.js'

const MAX_ANSWER_CHARS = 20_000

/** What a call to `open` or to an action is about. */
interface Subject {
  call: Call
  targets: Target[]
  rows: AnyRow[]
  /** The input without the ids. */
  fields: Record<string, unknown>
  batch?: Batch
}

/** One line for each row. The person could not tell two of one label apart. */
function nameRows(heading: string, some: Target[], all: Target[]): Confirmation['details'] {
  const nameOf = ({ id, label }: Target): string =>
    all.some((other) => other.label === label && other.id !== id) ? `${label} (${id})` : label
  return some.length ? { [`${heading} (${some.length})`]: some.map(nameOf).join('\n') } : {}
}

const failureOf = (call: Call, thrown: unknown): Failure =>
  toFailure(thrown, call.registry.options, { hasSent: call.hasSent })

const capitalize = (name: string): string => name.replace(/^./, (first) => first.toUpperCase())

export class ListForAgents {
  readonly rows: Rows
  readonly #list: () => AnyList
  /** By the input that the call flow hands to `authorize`, `confirm` and `execute`. */
  readonly #subjects = new WeakMap<object, Subject>()
  /** By id, the serial of the latest call that ran an action on the row. */
  readonly #lastActs = new Map<RowId, number>()

  /** `list` gives the options of the latest render. */
  constructor(list: () => AnyList) {
    this.#list = list
    this.rows = new Rows(list)
  }

  async readQuery(call: Call): Promise<CallInput> {
    const input = await parseInput(call)
    const patch = input.value as QueryPatch
    const execute = async (): Promise<() => Promise<object>> => {
      const change = new QueryChange(call, () => this.#list().model, patch)
      await change.start()
      return () => this.#answerQuery(call, change, patch)
    }
    return { ...input, execute }
  }

  async readOpen(call: Call): Promise<CallInput> {
    const input = await parseInput(call)
    const { id } = input.value as { id: RowId }
    await this.#readSubject(call, input, [id], () => 'id')
    return input
  }

  async readAction(call: Call, action: AnyAction): Promise<CallInput> {
    const input = await parseInput(call)
    const { ids, ...sent } = input.sent
    const subject = await this.#readSubject(call, input, ids as RowId[], (at) => `ids.${at}`)
    const { targets, fields } = subject
    const lastActOn = (id: RowId): number => this.#lastActs.get(id) ?? 0
    const batch = (subject.batch =
      action.each && new Batch(call, targets, [sent, fields], lastActOn))
    const toRun = targets.filter((target) => !batch?.skipped.includes(target))
    return {
      ...input,
      assertCurrent: () => this.rows.assertUnchanged(toRun),
      isInDoubt: () => !call.hasStarted && !!batch?.isInDoubt,
      onStart: () => {
        for (const { id } of toRun) this.#lastActs.set(id, call.arrival.serial)
        call.onFinish((outcome) => {
          if (outcome.ok || outcome.code === 'partial') call.onHeard(() => batch?.noteHeard())
        })
      },
    }
  }

  authorizeOpen(open: ListOpen<AnyRow>, input: object): Promise<boolean | string> {
    return this.#authorize(input, ({ rows }) => open.authorize!(rows[0]!))
  }

  authorizeAction(action: AnyAction, input: object): Promise<boolean | string> {
    return this.#authorize(input, ({ rows, fields }) => action.authorize!([...rows], fields))
  }

  confirm(action: AnyAction, input: object): Confirmation {
    const { targets, rows, fields, batch } = this.#subjects.get(input)!
    const { skipped = [] } = batch ?? {}
    const toRun = targets.filter((target) => !skipped.includes(target))
    const own = action.confirm?.([...rows], fields)
    const shownFields = Object.entries(fields).map(([name, value]) => [capitalize(name), value])
    return {
      ...own,
      title: own?.title ?? action.title,
      details: {
        ...nameRows('Rows', toRun, targets),
        ...(own?.details ?? Object.fromEntries(shownFields)),
        ...nameRows('Already done', skipped, targets),
      },
    }
  }

  // What a handler returns is checked and then dropped, since it is often the whole row.
  async open(open: ListOpen<AnyRow>, input: object, context: ExecuteContext): Promise<object> {
    const { call, targets, rows } = this.#subjects.get(input)!
    await this.#guard(call, rows, async () =>
      throwIfFailed(await open.execute(rows[0]!, context), false),
    )
    return { opened: targets[0]!.id }
  }

  async act(action: AnyAction, input: object, context: ExecuteContext): Promise<object> {
    const { call, targets, rows, fields, batch } = this.#subjects.get(input)!
    if (batch) {
      return batch.run(
        {
          run: async ({ row }, own) => throwIfFailed(await action.each!(row, fields, own), true),
          explain: (_, thrown) => this.rows.redactFailure(failureOf(call, thrown), rows),
        },
        context,
      )
    }
    await this.#guard(call, rows, async () =>
      throwIfFailed(await action.execute!([...rows], fields, context), true),
    )
    return { done: targets.map(({ id }) => id) }
  }

  async #answerQuery(call: Call, change: QueryChange, { skip = 0 }: QueryPatch): Promise<object> {
    const state = await change.settled()
    const { rows, total, page, pageCount, error } = state
    if (error) await this.#guard(call, rows, () => Promise.reject(error as Error))
    const query = this.#visibleQuery(state)
    if (!change.isShownBy(state)) {
      const shown = toJson({ ...query, page })
      throw new ToolError('failed', `The list did not keep that query. It shows ${shown}.`)
    }

    const rest = rows.slice(skip)
    const about = { total, page, pageCount, ...query }
    const room = MAX_ANSWER_CHARS - toJson({ rows: [], ...about, omitted: rest.length }).length
    const views = this.rows.show(call, rest, room)
    return { rows: views, ...about, omitted: rest.length - views.length || undefined }
  }

  #visibleQuery({ filters, sort }: ListState<AnyRow>): object {
    const declared = filterFields(this.#list())
    const visible = Object.entries(filters).filter(
      ([name, value]) => Object.hasOwn(declared, name) && !isUnset(value),
    )
    return {
      filters: Object.fromEntries(visible),
      sort: sort && { by: sort.by, descending: !!sort.descending },
    }
  }

  async #readSubject(
    call: Call,
    input: CallInput,
    ids: RowId[],
    pathOf: (at: number) => string,
  ): Promise<Subject> {
    // An earlier action may have started a load, which would change the rows under the request.
    const isOver = timeLimit(LOADING_WAIT_MS)
    await waitWhile(() => !!this.#list().model.get().loading && !isOver())
    call.checkpoint()
    const targets = this.rows.find(call, ids, pathOf)
    const { ids: unused, ...fields } = input.value as Subject['fields']
    const subject = { call, targets, rows: targets.map(({ row }) => row), fields }
    this.#subjects.set(input.value as object, subject)
    return subject
  }

  async #authorize(input: object, ask: (subject: Subject) => unknown): Promise<boolean | string> {
    const subject = this.#subjects.get(input)!
    const verdict = await this.#guard(subject.call, subject.rows, () => ask(subject))
    return typeof verdict === 'string' ? this.rows.redact(verdict, subject.rows) : verdict === true
  }

  /** Runs the app's code, whose errors may quote what the agent must not see of `rows`. */
  async #guard(call: Call, rows: readonly AnyRow[], run: () => unknown): Promise<unknown> {
    try {
      return await run()
    } catch (cause) {
      const failure = failureOf(call, cause)
      const redacted = this.rows.redactFailure(failure, rows)
      if (fingerprint(redacted) === fingerprint(failure)) throw cause
      const { ok, code, error, ...details } = redacted
      throw Object.assign(new ToolError(code, error, details), { cause })
    }
  }
}
