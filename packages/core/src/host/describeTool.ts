import { buildSchema } from '../schema/buildSchema.js'
import { NO_INPUT } from '../schema/ownSchemas.js'
import { publishInput, publishOutput } from '../schema/publishSchema.js'
import type { BuiltSchema, JsonSchema } from '../schema/types.js'
import type { AnyTool, ToolIdentity } from '../types.js'

/** A tool as the agent is shown it. */
export interface ToolDescriptor extends ToolIdentity {
  inputSchema: JsonSchema
  outputSchema?: JsonSchema
}

export interface Description {
  descriptor: ToolDescriptor
  /** The descriptor as JSON. A host is told only when this changes. */
  text: string
  /** The schemas behind the descriptor, which calls validate against. */
  input: BuiltSchema
  output?: BuiltSchema
}

export function describeTool(tool: AnyTool, exposedTo?: readonly string[]): Description {
  const { effect } = tool
  const input = buildSchema(tool.inputSchema ?? NO_INPUT)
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
