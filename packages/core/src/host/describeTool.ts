import type { AnyTool, ToolDescriptor } from '../definition/tool.js'
import type { Description } from '../runtime/types.js'
import { buildSchema } from '../schema/buildSchema.js'
import { NO_INPUT } from '../schema/ownSchemas.js'
import { patchSchema } from '../schema/patchSchema.js'
import { publishInput, publishOutput } from '../schema/publishSchema.js'

export function describeTool(tool: AnyTool, exposedTo?: readonly string[]): Description {
  const { effect } = tool
  const whole = buildSchema(tool.inputSchema ?? NO_INPUT)
  const input = tool.patchOf ? patchSchema(whole, tool.patchOf.fields) : whole
  const output = tool.outputSchema && buildSchema(tool.outputSchema)
  const descriptor: ToolDescriptor = {
    name: tool.name,
    title: tool.title,
    description: tool.description,
    inputSchema: publishInput(input),
    outputSchema: output && publishOutput(output),
    annotations: {
      ...tool.annotations,
      ...(effect && { readOnlyHint: effect === 'read' }),
      ...(effect === 'commit' && { consequentialHint: true }),
    },
    exposedTo,
  }
  return { descriptor, text: JSON.stringify(descriptor), input, output }
}
