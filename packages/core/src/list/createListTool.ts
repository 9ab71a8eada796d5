import type { Call, InputReader, ToolExtension } from '../call/Call.js'
import { ToolList } from '../declare/ToolList.js'
import type { Mountable, Owner } from '../definition/binding.js'
import { isOn } from '../definition/scope.js'
import type { AnyTool } from '../definition/tool.js'
import { mountTool } from '../tool/registry.js'
import type { ListForAgents } from './agent/ListForAgents.js'
import { listHalf } from './listHalf.js'
import type { AnyAction, AnyList, AnyRow, ListOpen, RowToolSettings } from './types.js'

interface ListTool extends AnyTool {
  read: InputReader
}

/** One `useListTool`: a tool that shows the rows, one that opens a row, and one for each action. */
export function createListTool(owner: Owner): Mountable<AnyList> {
  let list: AnyList
  let forAgents: ListForAgents | undefined
  const agent = (): ListForAgents => (forAgents ??= new listHalf.code!.ListForAgents(() => list))

  const extension: ToolExtension = {
    agentHalf: listHalf,
    readInput: (call: Call) => (call.tool as ListTool).read(call),
    onReset: () => forAgents?.rows.forget(),
  }
  const tools = new ToolList(() => Object.assign(mountTool(owner), { extension }))

  function withLifetime<Part extends RowToolSettings>(part: Part) {
    const { route, element, resetKey, timeoutMs } = list
    return { timeoutMs, ...part, enabled: isOn(list) && isOn(part), route, element, resetKey }
  }

  const showTool = (): ListTool => ({
    ...withLifetime(list),
    effect: 'draft',
    annotations: { ...list.annotations, untrustedContentHint: true },
    // It cuts its own answer, to a fifth of this unless one row is longer.
    maxResultChars: 100_000,
    inputSchema: () => listHalf.code!.queryInput(list),
    read: (call) => agent().readQuery(call),
    // Each call brings its own, which returns the function that reads the rows.
    execute() {},
    result: (readRows: () => unknown) => readRows(),
  })

  const openTool = (open: ListOpen<AnyRow>): ListTool => ({
    ...withLifetime(open),
    navigates: open.navigates ?? true,
    effect: 'draft',
    inputSchema: () => listHalf.code!.openInput(list.name),
    read: (call) => agent().readOpen(call),
    authorize: open.authorize && ((input: object) => agent().authorizeOpen(open, input)),
    execute: (input: object, context) => agent().open(open, input, context),
  })

  const actionTool = (action: AnyAction): ListTool => ({
    ...withLifetime(action),
    effect: 'commit',
    inputSchema: () => listHalf.code!.actionInput(list.name, action),
    read: (call) => agent().readAction(call, action),
    authorize: action.authorize && ((input: object) => agent().authorizeAction(action, input)),
    confirm: (input: object) => agent().confirm(action, input),
    execute: (input: object, context) => agent().act(action, input, context),
  })

  return {
    update(options) {
      list = options
      const { open, actions = [] } = list
      if (!isOn(list)) forAgents?.rows.forget()
      tools.update([showTool(), ...(open ? [openTool(open)] : []), ...actions.map(actionTool)])
    },
    mount: () => tools.mount(),
    unmount: () => tools.unmount(),
  }
}
