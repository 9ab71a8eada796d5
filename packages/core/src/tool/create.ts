// What a binding makes for each hook. Each is inert until it is mounted.
import { ToolList } from '../declare/ToolList.js'
import type { Mountable, Owner } from '../definition/binding.js'
import type { AnyTool } from '../definition/tool.js'
import { mountTool } from './registry.js'

export const createTool = (owner: Owner): Mountable<AnyTool> => mountTool(owner)

/** Each tool is followed by its name, so reordering the list ends no call. */
export const createToolList = (owner: Owner): Mountable<readonly AnyTool[]> =>
  new ToolList(() => mountTool(owner))
