import type { ToolExtension } from '../call/Call.js'
import { ToolList } from '../declare/ToolList.js'
import type { Mountable, Owner } from '../definition/binding.js'
import type { AnyTool } from '../definition/tool.js'
import { AgentHalf } from '../host/AgentHalf.js'
import { mountTool } from '../tool/registry.js'
import type { McpToolsOptions } from './types.js'

const mcpHalf = /* @__PURE__ */ new AgentHalf(() => import('./agent/serverTools.js'))

/** One `useMcpTools`. A page with no agent never asks the server for its tools. */
export function createMcpTools(owner: Owner): Mountable<McpToolsOptions> {
  let options: McpToolsOptions
  let isMounted = false
  let followed: McpToolsOptions['client']
  let unfollow: (() => void) | undefined

  const extension: ToolExtension = {
    agentHalf: mcpHalf,
    readInput: (call) => mcpHalf.code!.readInput(call),
    onRefresh: follow,
  }
  const tools = new ToolList(() => Object.assign(mountTool(owner), { extension }))

  function follow(): void {
    const client = isMounted && mcpHalf.code ? options.client : undefined
    if (client === followed) return
    followed = client
    unfollow?.()
    unfollow = client ? mcpHalf.code!.catalogOf(client).subscribe(declare) : undefined
    declare()
  }

  // A tool that the server has yet to list is mounted all the same, and so asks for the code.
  function declare(): void {
    const toTool = (name: string): AnyTool =>
      mcpHalf.code?.toTool(name, options) ?? ({ name, enabled: false } as AnyTool)
    tools.update(Object.keys(options.tools ?? {}).map(toTool))
  }

  return {
    update(given) {
      options = given
      follow()
      declare()
    },
    mount() {
      isMounted = true
      tools.mount()
    },
    unmount() {
      isMounted = false
      tools.unmount()
      follow()
    },
  }
}
