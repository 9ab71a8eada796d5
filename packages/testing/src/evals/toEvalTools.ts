import type { JsonSchema, ToolDescriptor } from '@toolmount/core'

export interface EvalTools {
  tools: {
    name: string
    description: string
    inputSchema: JsonSchema
    outputSchema: JsonSchema | null
  }[]
}

/** The result of `agent.list()` as the tools file of `webmcp-evals`. */
export const toEvalTools = (tools: readonly ToolDescriptor[]): EvalTools => ({
  tools: tools.map(({ name, description, inputSchema, outputSchema = null }) => ({
    name,
    description,
    inputSchema,
    outputSchema,
  })),
})
