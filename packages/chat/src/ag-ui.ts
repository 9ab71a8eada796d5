import {
  defaultApplyEvents,
  transformChunks,
  type AbstractAgent,
  type BaseEvent,
  type Message,
  type RunAgentInput,
} from '@ag-ui/client'
import type { PageAgent } from '@toolmount/core'
import { finalize, from, type Observable } from 'rxjs'
import { runSteps, type RunEvent, type Step } from './events.js'
import { parseJson, randomId } from './Reply.js'
import { Run, type PageToolsOptions, type PastCall } from './Run.js'

export type { PageToolsOptions }

const callsOf = (message: Message) => (message.role === 'assistant' && message.toolCalls) || []

const resultFor = (id: string, messages: Message[]) =>
  messages.find((message) => message.role === 'tool' && message.toolCallId === id)

function pastCalls(messages: Message[], isResuming: boolean): PastCall[] {
  const latestPrompt = messages.findLastIndex(({ role }) => role === 'user')
  return messages.flatMap((message, index) =>
    callsOf(message).map(({ id, function: { name } }) => {
      const result = resultFor(id, messages)
      const isRecent = index > latestPrompt
      const state = result ? 'answered' : isResuming && isRecent ? 'held' : 'open'
      return { id, name, state, answer: parseJson(result?.content), isRecent }
    }),
  )
}

/** Puts each answer straight after its call, in place of any other result. */
const withAnswers = (messages: Message[], answers: Map<string, unknown>): Message[] =>
  messages.flatMap((message) => {
    if (message.role === 'tool' && answers.has(message.toolCallId)) return []
    const results = callsOf(message)
      .filter(({ id }) => answers.has(id))
      .map(({ id }): Message => {
        const content = JSON.stringify(answers.get(id))
        const messageId = resultFor(id, messages)?.id ?? `result_${randomId()}`
        return { id: messageId, role: 'tool', toolCallId: id, content }
      })
    return [message, ...results]
  })

/** Providers refuse a conversation that holds half of a call's arguments. */
function withWholeArguments(message: Message): Message {
  if (!callsOf(message).length) return message
  const toolCalls = callsOf(message).map((call) =>
    parseJson(call.function.arguments) === undefined
      ? { ...call, function: { ...call.function, arguments: '{}' } }
      : call,
  )
  return { ...message, toolCalls } as Message
}

/** A server that keeps the thread may still have a placeholder where the page has answered. */
function keepPageResults(snapshot: Message[], sent: Message[], run: Run): Message[] {
  const pageCalls = sent.flatMap(callsOf).filter((call) => run.isPageTool(call.function.name))
  const unclaimed = new Set(pageCalls.map(({ id }) => id))
  return snapshot.map((message) => {
    if (message.role !== 'tool' || !unclaimed.delete(message.toolCallId)) return message
    return resultFor(message.toolCallId, sent) ?? message
  })
}

async function* eventsOf(source: Observable<BaseEvent>): AsyncGenerator<BaseEvent> {
  let subscription: { unsubscribe(): void } | undefined
  // A stream that fails drops its queue, so the failure goes through the queue too.
  const reader = new ReadableStream<{ event: BaseEvent } | { error: unknown }>({
    start(queue) {
      subscription = source.subscribe({
        next: (event) => queue.enqueue({ event }),
        error: (error) => queue.enqueue({ error }),
        complete: () => queue.close(),
      })
    },
  }).getReader()
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      if ('error' in next.value) throw next.value.error
      yield next.value.event
    }
  } finally {
    subscription?.unsubscribe()
  }
}

/** The input with the messages and the state that `events` lead to. */
async function advance(input: RunAgentInput, events: RunEvent[]): Promise<RunAgentInput> {
  const next = { ...input, resume: undefined }
  const chat = { messages: input.messages } as AbstractAgent
  await defaultApplyEvents(input, from(events as BaseEvent[]), chat, []).forEach((change) => {
    next.messages = change.messages?.filter(({ role }) => role !== 'activity') ?? next.messages
    next.state = change.state ?? next.state
  })
  return next
}

function runThrough(next: AbstractAgent, first: RunAgentInput, run: Run): Observable<BaseEvent> {
  let input = first
  async function* send({ runId, tools, after }: Step): AsyncGenerator<RunEvent> {
    if (after) input = await advance(input, after)
    const messages = input.messages.map(withWholeArguments)
    const others = first.tools.filter(({ name }) => !run.isPageTool(name))
    const response = next.run({ ...input, runId, messages, tools: [...others, ...tools] })
    for await (const event of eventsOf(transformChunks(false)(response))) {
      if (event.type !== 'MESSAGES_SNAPSHOT') yield event as RunEvent
      else {
        const snapshot = keepPageResults(event.messages as Message[], messages, run)
        yield { ...event, messages: snapshot }
      }
    }
  }
  const events = runSteps(run, {
    runId: first.runId,
    send,
    endingOf: () => 'unknown',
    hasPlaceholders: true,
    isHandOver: () => false,
  })
  return from(events as AsyncIterable<BaseEvent>).pipe(finalize(() => run.end()))
}

const latestRuns = new WeakMap<AbstractAgent, Run>()

/** A middleware is not told of `abortRun()`, and between two steps no request is open to fail. */
function stopWithChat(chat: AbstractAgent, run: Run): void {
  if (!latestRuns.has(chat)) {
    const abortRun = chat.abortRun.bind(chat)
    chat.abortRun = () => {
      latestRuns.get(chat)?.stop()
      abortRun()
    }
  }
  latestRuns.set(chat, run)
}

const settingsOf = new WeakMap<AbstractAgent, { agent: PageAgent; options: PageToolsOptions }>()

/**
 * Gives an AG-UI agent the page's tools, and returns it. One `runAgent()` then goes on until the
 * model stops calling. A second use on the same `chat` only replaces `agent` and `options`.
 */
export function withPageTools<Chat extends AbstractAgent>(
  chat: Chat,
  agent: PageAgent,
  options: PageToolsOptions = {},
): Chat {
  const isConnected = settingsOf.has(chat)
  settingsOf.set(chat, { agent, options })
  if (isConnected) return chat

  const starting = new Map<string, Run>()
  chat.subscribe({
    // `running` is `chat`, or a clone of it.
    async onRunInitialized({ agent: running, input, messages }) {
      const { agent, options } = settingsOf.get(chat)!
      const signal = (running as { abortController?: AbortController }).abortController?.signal
      const run = new Run(agent, input.threadId, options, signal?.aborted ? undefined : signal)
      stopWithChat(running, run)
      starting.set(input.runId, run)
      const history = [...messages] as Message[]
      const isResuming = !!input.resume?.length || running.pendingInterrupts.length > 0
      const answers = await run.catchUp(pastCalls(history, isResuming))
      if (answers.size) return { messages: withAnswers(history, answers) }
    },
    onRunFinalized: ({ input }) => void starting.delete(input.runId),
  })
  return chat.use((input, next) => {
    const run = starting.get(input.runId)
    return run ? runThrough(next, input, run) : next.run(input)
  })
}
