import * as z from 'zod'

/** No files: the AI SDK would fetch their addresses from this server. */
const Part = z.looseObject({
  type: z
    .string()
    .regex(
      /^(text|reasoning|step-start|dynamic-tool|tool-.*)$/,
      'Only text and tool calls are accepted',
    ),
})

/** A conversation, and the tools that its page has right now. The instructions are the server's. */
export const ChatRequest = z.object({
  messages: z
    .array(z.object({ id: z.string(), role: z.enum(['user', 'assistant']), parts: z.array(Part) }))
    .min(1),
  tools: z.array(
    z.object({
      name: z.string().regex(/^[\w-]{1,64}$/),
      description: z.string(),
      inputSchema: z.looseObject({}),
    }),
  ),
})

export type ChatRequest = z.infer<typeof ChatRequest>
