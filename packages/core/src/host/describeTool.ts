import { effectOf, type AnyTool, type ToolDescriptor } from '../definition/tool.js'
import type { Description } from '../runtime/types.js'
import { buildSchema, isStandard } from '../schema/buildSchema.js'
import { NO_INPUT } from '../schema/ownSchemas.js'
import { publishInput, publishOutput } from '../schema/publishSchema.js'
import { toJsonSchema } from '../schema/toJsonSchema.js'
import type { BuiltSchema } from '../schema/types.js'
import { toWellFormedJson } from '../shared/text.js'

/** Of two schemas with the same JSON. A library's can hold rules that its JSON does not show. */
const validateAlike = (a?: BuiltSchema, b?: BuiltSchema): boolean =>
  a === b || !a || !b || !(isStandard(a) || isStandard(b))

/** An inline definition is made anew by each render, and mostly says what the `last` one said. */
export function describeTool(
  tool: AnyTool,
  exposedTo?: readonly string[],
  last?: Description,
): Description {
  const { name, title, description, annotations } = tool
  const effect = annotations?.consequentialHint ? effectOf(tool) : tool.effect
  const input = buildSchema(tool.inputSchema ?? NO_INPUT)
  const output = tool.outputSchema && buildSchema(tool.outputSchema)
  const schemas = [toJsonSchema(input, 'input'), output && toJsonSchema(output, 'output')]
  const origin = JSON.stringify([name, title, description, effect, annotations, exposedTo, schemas])
  if (origin === last?.origin) {
    const isSame = validateAlike(input, last.input) && validateAlike(output, last.output)
    return isSame ? last : { ...last, input, output }
  }

  const descriptor: ToolDescriptor = {
    name,
    title,
    description,
    inputSchema: publishInput(input),
    outputSchema: output && publishOutput(output),
    annotations: {
      ...annotations,
      ...(effect && { readOnlyHint: effect === 'read' }),
      ...(effect === 'commit' && { consequentialHint: true }),
    },
    exposedTo,
  }
  const json = JSON.stringify(descriptor)
  const text = toWellFormedJson(json)
  return { descriptor: text === json ? descriptor : JSON.parse(text), text, origin, input, output }
}
