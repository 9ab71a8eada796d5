import { jsonSchema, streamText } from 'ai'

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

function resultMessage(toolCallId, content) {
  return { id: crypto.randomUUID(), role: 'tool', toolCallId, content }
}

function toResultEvent({ id, toolCallId, content }) {
  return { type: 'TOOL_CALL_RESULT', messageId: id, toolCallId, content }
}

/** One step of the model. It gives the assistant's message, or nothing after a failure. */
async function* askModel(messages, tools, model) {
  const message = { id: crypto.randomUUID(), role: 'assistant', content: '', toolCalls: [] }
  const { fullStream } = streamText({
    model,
    maxRetries: 0,
    onError() {},
    messages: messages.map(toModelMessage),
    tools: Object.fromEntries(
      tools.map(({ name, parameters }) => [name, { inputSchema: jsonSchema(parameters) }]),
    ),
  })
  for await (const { type, text, id, toolName, delta } of fullStream) {
    if (type === 'error') return void (yield { type: 'RUN_ERROR', message: 'The model failed.' })
    if (type === 'text-delta') {
      message.content += text
      yield { type: 'TEXT_MESSAGE_CHUNK', messageId: message.id, delta: text }
    }
    if (type === 'tool-input-start') {
      message.toolCalls.push({ id, type: 'function', function: { name: toolName, arguments: '' } })
    }
    if (type === 'tool-input-delta') message.toolCalls.at(-1).function.arguments += delta
  }
  for (const { id: toolCallId, function: call } of message.toolCalls) {
    const parentMessageId = message.id
    yield { type: 'TOOL_CALL_START', toolCallId, toolCallName: call.name, parentMessageId }
    if (call.arguments) yield { type: 'TOOL_CALL_ARGS', toolCallId, delta: call.arguments }
    yield { type: 'TOOL_CALL_END', toolCallId }
  }
  return message
}

/**
 * AG-UI is a protocol with many servers. This one runs and holds tools of its own, and like some
 * others may put a placeholder where the page's result belongs, as an `'event'` or a `'snapshot'`.
 */
export async function* runAgUi(input, model, { ownTools = [], placeholder } = {}) {
  const { threadId, runId, messages, tools, resume = [] } = input
  const own = (name) => ownTools.find((tool) => tool.name === name)
  const finish = (outcome) => ({ type: 'RUN_FINISHED', threadId, runId, outcome })
  function execute({ id, function: { name } }) {
    messages.push(resultMessage(id, JSON.stringify(own(name).execute())))
    return toResultEvent(messages.at(-1))
  }

  yield { type: 'RUN_STARTED', threadId, runId }
  for (const { interruptId } of resume) {
    const calls = messages.flatMap(({ toolCalls = [] }) => toolCalls)
    yield execute(calls.find(({ id }) => id === interruptId))
  }
  const offered = [...tools, ...ownTools.map(({ name }) => ({ name, parameters: NO_INPUT }))]
  for (;;) {
    const message = yield* askModel(messages, offered, model)
    if (!message) return
    messages.push(message)
    const interrupts = []
    let isForPage = false
    for (const call of message.toolCalls) {
      const tool = own(call.function.name)
      if (tool?.needsApproval)
        interrupts.push({ id: call.id, reason: 'tool_call', toolCallId: call.id })
      else if (tool) yield execute(call)
      else {
        isForPage = true
        if (placeholder) messages.push(resultMessage(call.id, 'Forwarded to client'))
        if (placeholder === 'event') yield toResultEvent(messages.at(-1))
      }
    }
    if (placeholder === 'snapshot') yield { type: 'MESSAGES_SNAPSHOT', messages }
    if (interrupts.length) return yield finish({ type: 'interrupt', interrupts })
    if (isForPage || !message.toolCalls.length) return yield finish()
  }
}

const NO_INPUT = { type: 'object', properties: {} }

export async function answerChat(request: Request, model, options) {
  const events = runAgUi(await request.json(), model, options)
  async function* lines() {
    for await (const event of events) yield Buffer.from(`data: ${JSON.stringify(event)}\n\n`)
  }
  return new Response(lines(), { headers: { 'content-type': 'text/event-stream' } })
}
