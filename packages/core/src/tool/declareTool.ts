import type { ToolExtension } from '../call/Call.js'
import { Declaration, placeTools } from '../declare/Declaration.js'
import type { Mountable, Owner } from '../definition/binding.js'
import type { AnyTool } from '../definition/tool.js'
import type { DeclaredTool } from '../runtime/types.js'
import { mountTool } from './registry.js'

/** A tool with what is known of it, for a draft or a form to build on. */
export type FeatureTool = DeclaredTool & Mountable<AnyTool>

/** A draft or form serves the person too, so its tools are placed whether or not there is a host. */
export function declareTool(owner: Owner, extension: ToolExtension): FeatureTool {
  const source = mountTool(owner)
  source.declaration = new Declaration(source, extension)
  return Object.assign(source.declaration, {
    update: (tool: AnyTool) => source.update(tool),
    mount() {
      source.mount()
      if (source.mountedAt) placeTools()
    },
    unmount: () => source.unmount(),
  })
}
