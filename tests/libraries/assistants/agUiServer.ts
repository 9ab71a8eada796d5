import { streamText, jsonSchema } from 'ai'
import { renameReusedIds } from './recipes/renameReusedIds.js'

function toModelMessage({ role, content, toolCalls = [], toolCallId }) {
  if (role === 'user') return { role, content }
  if (role === 'tool') {
    const output = { type: 'text', value: content }
    return { role, content: [{ type: 'tool-result', toolCallId, toolName: '', output }] }
  }
  const calls = toolCalls.map(({ id, function: { name, arguments: text } }) => ({
    type: 'tool-call',
    toolCallId: id,
    toolName: name,
    input: JSON.parse(text),
  }))
  return { role, content: [{ type: 'text', text: content ?? '' }, ...calls] }
}

async function* run({ threadId, runId, messages, tools }, model, timeout) {
  const messageId = crypto.randomUUID()
  const { fullStream } = streamText({
    model,
    timeout,
    maxRetries: 0,
    onError() {},
    messages: messages.map(toModelMessage),
    tools: Object.fromEntries(
      tools.map(({ name, parameters }) => [name, { inputSchema: jsonSchema(parameters) }]),
    ),
  })
  yield { type: 'RUN_STARTED', threadId, runId }
  for await (const { type, text, toolCallId, toolName, input } of fullStream) {
    if (type === 'error' || type === 'abort')
      return yield { type: 'RUN_ERROR', message: 'The model failed.' }
    if (type === 'text-delta') yield { type: 'TEXT_MESSAGE_CHUNK', messageId, delta: text }
    if (type === 'tool-call') {
      yield {
        type: 'TOOL_CALL_CHUNK',
        parentMessageId: messageId,
        toolCallId,
        toolCallName: toolName,
        delta: JSON.stringify(input),
      }
    }
  }
  yield { type: 'RUN_FINISHED', threadId, runId }
}

/** AG-UI is a protocol with many servers. This is the least of one, in front of a model. */
export async function answerChat(request: Request, model, timeout: number) {
  const input = await request.json()
  const events = run(input, model, timeout)
  const rename = renameReusedIds(input.messages)
  async function* lines() {
    for await (const event of events)
      yield Buffer.from(`data: ${JSON.stringify(rename(event))}\n\n`)
  }
  return new Response(lines(), { headers: { 'content-type': 'text/event-stream' } })
}
