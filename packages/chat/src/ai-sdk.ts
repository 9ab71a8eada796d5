import type { PageAgent, PageTool } from '@toolmount/core'
import {
  generateId,
  getToolName,
  isToolUIPart,
  jsonSchema,
  readUIMessageStream,
  type ChatTransport,
  type FinishReason,
  type JSONSchema7,
  type ToolSet,
  type UIMessage,
  type UIMessageChunk,
} from 'ai'
import type { Ending, Reply, ToolCall } from './Reply.js'
import { CUT_OFF, endedEarly, Run, type PageToolsOptions, type PastCall } from './Run.js'

export type { PageToolsOptions }

type Request<Message extends UIMessage> = Parameters<ChatTransport<Message>['sendMessages']>[0]

type Closable = { close?(): void }

const ENDINGS: Partial<Record<FinishReason, Ending>> = {
  stop: 'whole',
  'tool-calls': 'whole',
  length: 'cut',
  'content-filter': 'cut',
  error: 'cut',
}

function pastCalls(messages: UIMessage[]): PastCall[] {
  const latestPrompt = messages.findLastIndex(({ role }) => role === 'user')
  return messages.flatMap(({ parts }, index) =>
    parts.filter(isToolUIPart).map((part) => {
      const isHeld = part.providerExecuted || part.approval
      const hasResult = part.state.startsWith('output-')
      return {
        id: part.toolCallId,
        name: getToolName(part),
        state: hasResult ? 'answered' : isHeld ? 'held' : 'open',
        answer: part.output,
        isRecent: index > latestPrompt,
      }
    }),
  )
}

const withAnswers = <Message extends UIMessage>(
  message: Message,
  answers: Map<string, unknown>,
): Message => ({
  ...message,
  parts: message.parts.map((part) => {
    if (!isToolUIPart(part) || !answers.has(part.toolCallId)) return part
    const output = answers.get(part.toolCallId)
    const input = part.input ?? {}
    return { ...part, state: 'output-available', input, output, errorText: undefined }
  }),
})

function toResultChunk({ id: toolCallId, name }: ToolCall, output: unknown): UIMessageChunk {
  if (output !== CUT_OFF) return { type: 'tool-output-available', toolCallId, output }
  // Providers refuse a conversation that holds half of a call's arguments.
  const errorText = JSON.stringify(output)
  return { type: 'tool-input-error', toolCallId, toolName: name, input: {}, errorText }
}

/** Notes what `chunk` says of a call, and gives that call. */
function follow(chunk: UIMessageChunk, reply: Reply, run: Run): ToolCall | undefined {
  switch (chunk.type) {
    case 'tool-input-start':
      return reply.add(chunk.toolCallId, chunk.toolName)
    case 'tool-input-delta': {
      const call = reply.find(chunk.toolCallId)
      if (call) call.input += chunk.inputTextDelta
      return call
    }
    case 'tool-input-available':
    case 'tool-input-error': {
      const input = JSON.stringify(chunk.input ?? {})
      let call = reply.find(chunk.toolCallId, 'arriving')
      if (call?.state === 'arrived' && call.name === chunk.toolName && call.input === input) {
        return call
      }
      if (call?.state !== 'arriving') call = reply.add(chunk.toolCallId, chunk.toolName)
      // The SDK gives arguments that it cannot parse as text. They have then never arrived.
      const isBroken = chunk.type === 'tool-input-error' && typeof chunk.input === 'string'
      if (isBroken && run.isPageTool(call.name)) return call
      // It also makes `{}` of no text at all.
      if (input !== '{}') call.input = input
      call.state = 'arrived'
      if (chunk.type === 'tool-input-error') run.leaveToServer(call, 'answered')
      else if (chunk.providerExecuted) run.leaveToServer(call, 'held')
      return call
    }
    case 'tool-approval-request':
    case 'tool-output-available':
    case 'tool-output-error':
    case 'tool-output-denied': {
      const call = reply.find(chunk.toolCallId, 'arrived')
      const state = chunk.type === 'tool-approval-request' ? 'held' : 'answered'
      if (call && call.state !== 'arriving') run.leaveToServer(call, state)
      return call
    }
  }
}

/** Not every browser can iterate a stream. */
async function* chunksOf<Chunk>(stream: ReadableStream<Chunk>): AsyncGenerator<Chunk> {
  const reader = stream.getReader()
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value
  } finally {
    reader.cancel().catch(() => {})
  }
}

/** It reads only on demand, since a stream that fails drops the chunks in its queue. */
const toStream = <Chunk>(chunks: Iterator<Chunk> | AsyncIterator<Chunk>, cancel?: () => void) =>
  new ReadableStream<Chunk>(
    {
      async pull(controller) {
        const next = await chunks.next()
        if (next.done) controller.close()
        else controller.enqueue(next.value)
      },
      cancel,
    },
    { highWaterMark: 0 },
  )

/** The assistant's message as the chat has it after `chunks`. */
async function extend<Message extends UIMessage>(message: Message, chunks: UIMessageChunk[]) {
  const stream = toStream(chunks.filter(({ type }) => type !== 'tool-input-delta').values())
  // The SDK changes the message that it is given, and cannot clone one of Vue's proxies.
  let latest: Message = JSON.parse(JSON.stringify(message))
  for await (latest of readUIMessageStream({ message: latest, stream, terminateOnError: true }));
  return latest
}

/** Passes one response on, apart from its `finish`, and tells whether it ended on calls. */
async function* readReply(
  stream: ReadableStream<UIMessageChunk>,
  reply: Reply,
  run: Run,
  isFirst: boolean,
) {
  const chunks: UIMessageChunk[] = []
  let finish: Extract<UIMessageChunk, { type: 'finish' }> | undefined
  let endsOnCalls = false
  let callsBeforeStep = 0
  for await (let chunk of chunksOf(stream)) {
    const call = follow(chunk, reply, run)
    if (call) chunk = { ...chunk, toolCallId: call.id } as UIMessageChunk
    if (chunk.type === 'start-step') callsBeforeStep = reply.calls.length
    // From version 7 on, a server that tries a step again takes back what it had sent of it.
    if (chunk.type === 'start-step' || (chunk.type as string) === 'reset-step') {
      reply.calls.length = callsBeforeStep
      endsOnCalls = false
    }
    if (call && chunk.type.startsWith('tool-input-') && chunk.type !== 'tool-input-delta') {
      endsOnCalls ||= !('providerExecuted' in chunk && chunk.providerExecuted)
    }
    if (chunk.type === 'finish') finish = chunk
    // All the steps make one message, which starts and finishes once.
    if (chunk.type === 'finish' || (chunk.type === 'start' && !isFirst)) {
      if (chunk.messageMetadata == null) continue
      chunk = { type: 'message-metadata', messageMetadata: chunk.messageMetadata }
    }
    chunks.push(chunk)
    yield chunk
    if (chunk.type === 'error') return
  }
  // The server's own time limit ends a stream so, and the chat would show nothing.
  if (chunks.some(({ type }) => type === 'abort')) throw endedEarly()
  reply.ending = ENDINGS[finish?.finishReason ?? 'other'] ?? 'unknown'
  return { chunks, finishReason: finish?.finishReason, endsOnCalls }
}

async function* runSteps<Message extends UIMessage>(
  transport: ChatTransport<Message>,
  request: Request<Message>,
  run: Run,
): AsyncGenerator<UIMessageChunk> {
  const answers = await run.catchUp(pastCalls(request.messages))
  const messages = request.messages.map((message) => withAnswers(message, answers))
  let { trigger, messageId } = request

  // The chat goes on with a message of the assistant's after a failure or an approval.
  const named = messages.findIndex(({ id }) => id === messageId)
  let position = named < 0 ? messages.length - 1 : named
  if (trigger !== 'submit-message' || messages[position]?.role !== 'assistant') {
    position = messages.length
  }
  for (const { toolCallId } of messages[position]?.parts.filter(isToolUIPart) ?? []) {
    const output = answers.get(toolCallId)
    if (answers.has(toolCallId)) yield { type: 'tool-output-available', toolCallId, output }
  }

  for (let reply, isFirst = true; (reply = await run.nextStep()); isFirst = false) {
    const stream = await transport.sendMessages({
      ...request,
      trigger,
      messageId,
      messages: [...messages],
      body: { ...request.body, tools: reply.tools },
      abortSignal: run.signal,
    })
    const response = yield* readReply(stream, reply, run, isFirst)
    if (!response) return
    const { chunks, finishReason, endsOnCalls } = response

    let hasAnswered = false
    for await (const [call, answer] of run.answer(reply)) {
      hasAnswered = true
      chunks.push(toResultChunk(call, answer))
      yield chunks.at(-1)!
    }
    const isWaiting = reply.calls.some(({ state }) => state !== 'answered')
    if (isWaiting || !(hasAnswered || endsOnCalls)) {
      return yield { type: 'finish', finishReason }
    }

    const blank = { id: generateId(), role: 'assistant', parts: [] } as UIMessage as Message
    const message = await extend(messages[position] ?? blank, chunks)
    messages[position] = message
    trigger = 'submit-message'
    messageId = message.id
  }
}

/**
 * Gives a chat the page's tools. Each request has them as `body.tools`, and the page's calls run
 * within the same response, until the model stops calling.
 */
export function withPageTools<Message extends UIMessage>(
  transport: ChatTransport<Message>,
  agent: PageAgent,
  options: PageToolsOptions = {},
): ChatTransport<Message> {
  return {
    async sendMessages(request) {
      const run = new Run(agent, request.chatId, options, request.abortSignal)
      // The chat adds to its list of messages in place.
      const steps = runSteps(transport, { ...request, messages: [...request.messages] }, run)
      return toStream(steps, () => run.stop())
    },
    // Version 7 has this, for a transport that keeps a connection.
    ...('close' in transport && { close: () => (transport as Closable).close?.() }),
    // Another tab may be reading the same stream, so the calls in a resumed one never run.
    reconnectToStream: (request) => transport.reconnectToStream(request),
    get resumeStreamIsReplay() {
      return transport.resumeStreamIsReplay
    },
  }
}

/** For the server: the request's `tools` as `streamText` takes them. The page runs them. */
export function toToolSet(
  tools: readonly Pick<PageTool, 'name' | 'description' | 'inputSchema'>[] = [],
): ToolSet {
  return Object.fromEntries(
    tools.map(({ name, description, inputSchema }) => [
      name,
      { description, inputSchema: jsonSchema(inputSchema as JSONSchema7) },
    ]),
  )
}
