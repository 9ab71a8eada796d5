import type { AnyTextAdapter } from '@tanstack/ai'
import type { ModelMessage, StreamChunk, UIMessage } from '@tanstack/ai/client'
import { modelMessagesToUIMessages, StreamProcessor } from '@tanstack/ai/client'
import type { ConnectConnectionAdapter } from '@tanstack/ai-client'
import type { PageAgent } from '@toolmount/core'
import { followCall, runSteps, toResultEvent, type RunEvent, type Step } from './events.js'
import { parseJson, Reply, type Ending } from './Reply.js'
import { Run, type PageToolsOptions, type PastCall } from './Run.js'

export type { PageToolsOptions }

const ENDINGS: Record<string, Ending> = {
  stop: 'whole',
  tool_calls: 'whole',
  length: 'cut',
  content_filter: 'cut',
}

interface Finish extends RunEvent {
  finishReason?: string
  metadata?: { tanstack?: { finishReason?: string } }
}

const endingOf = ({ finishReason, metadata }: Finish): Ending =>
  ENDINGS[finishReason ?? metadata?.tanstack?.finishReason ?? ''] ?? 'unknown'

function pastCalls(messages: UIMessage[], isResuming: boolean): PastCall[] {
  const latestPrompt = messages.findLastIndex(({ role }) => role === 'user')
  const results = messages.flatMap(({ parts }) => parts.filter((p) => p.type === 'tool-result'))
  return messages.flatMap(({ parts }, index) =>
    parts
      .filter((part) => part.type === 'tool-call')
      .map(({ id, name, output, approval, metadata }) => {
        const result = results.find(({ toolCallId }) => toolCallId === id)
        const isRecent = index > latestPrompt
        const isHeld = (isRecent && (approval || isResuming)) || Object(metadata).providerExecuted
        const state = result || output !== undefined ? 'answered' : isHeld ? 'held' : 'open'
        return { id, name, state, answer: output ?? parseJson(result?.content), isRecent }
      }),
  )
}

/** The messages as the chat has them after `events`. */
function advance(messages: UIMessage[], events: RunEvent[]): UIMessage[] {
  const processor = new StreamProcessor({ initialMessages: messages })
  for (const event of events) processor.processChunk(event as StreamChunk)
  return processor.getMessages()
}

const BINDING = 'tanstack:interruptBinding'

/** The chat lets an interrupt be answered only if it names the chat's run, and not a later step. */
function bindInterrupts(event: RunEvent, interruptedRunId: string): RunEvent {
  if (!event.outcome?.interrupts) return event
  const interrupts = event.outcome.interrupts.map((interrupt) => {
    const binding = interrupt.metadata?.[BINDING]
    if (!binding) return interrupt
    const metadata = { ...interrupt.metadata, [BINDING]: { ...binding, interruptedRunId } }
    return { ...interrupt, metadata }
  })
  return { ...event, outcome: { ...event.outcome, interrupts } }
}

const toUIMessages = (messages: UIMessage[] | ModelMessage[]): UIMessage[] =>
  messages.every((message) => 'parts' in message)
    ? messages
    : modelMessagesToUIMessages(messages as ModelMessage[])

/**
 * Gives a chat the page's tools. Each request has them beside the chat's own, and the page's calls
 * run within the same response, until the model stops calling.
 */
export function withPageTools(
  connection: ConnectConnectionAdapter,
  agent: PageAgent,
  options: PageToolsOptions = {},
): ConnectConnectionAdapter {
  /** The id by which the server knows the step that is under way. */
  let current: { runId: string; stepId: string } | undefined
  const { cancelRun } = connection

  return {
    ...connection,
    ...(cancelRun && {
      cancelRun: ({ runId, threadId }) =>
        cancelRun.call(connection, {
          threadId,
          runId: runId === current?.runId ? current.stepId : runId,
        }),
    }),

    async *connect(given, data, abortSignal, context) {
      const run = new Run(agent, context.threadId, options, abortSignal)
      let messages = toUIMessages(given)
      const answers = await run.catchUp(pastCalls(messages, !!context.resume?.length))
      const lateResults = [...answers].map(([id, answer]) => toResultEvent(id, answer))
      messages = advance(messages, lateResults)
      if (!run.signal.aborted) yield* lateResults as StreamChunk[]

      function send({ runId, tools, after }: Step): AsyncIterable<RunEvent> {
        if (after) messages = advance(messages, after)
        current = { runId: context.runId, stepId: runId }
        const others = context.clientTools?.filter(({ name }) => !run.isPageTool(name)) ?? []
        return connection.connect(messages, data, run.signal, {
          ...context,
          ...(after && { resume: undefined, parentRunId: undefined }),
          runId,
          clientTools: [...others, ...tools],
        }) as AsyncIterable<RunEvent>
      }
      const events = runSteps(run, {
        runId: context.runId,
        send,
        endingOf,
        hasPlaceholders: false,
        isHandOver: ({ reason }) => reason === 'tanstack:client_tool_execution',
      })
      for await (const event of events) {
        // The chat would take a late event for one of its next run.
        if (run.signal.aborted) return
        yield bindInterrupts(event, context.runId) as StreamChunk
      }
    },
  }
}

/**
 * For the server: renames a call whose id the chat has used before. `chat()` would take it for the
 * earlier call, and give the model that one's result before the page could see it.
 */
export function withUniqueCallIds<Adapter extends AnyTextAdapter>(adapter: Adapter): Adapter {
  const renaming: Adapter = Object.create(adapter)
  renaming.chatStream = async function* (request) {
    const earlier = request.messages.flatMap(({ toolCalls }) => toolCalls ?? [])
    const reply = new Reply([], new Set(earlier.map(({ id }) => id)))
    for await (const chunk of adapter.chatStream(request)) {
      const call = followCall(chunk as RunEvent, reply)
      yield call ? ({ ...chunk, toolCallId: call.id } as typeof chunk) : chunk
    }
  }
  return renaming
}
