import { Chat } from '@ai-sdk/react'
import type { PageAgent } from '@toolmount/react'
import {
  DefaultChatTransport,
  generateId,
  lastAssistantMessageIsCompleteWithToolCalls,
  type UIMessage,
} from 'ai'

/** A model can call tools for ever, and each step costs money. */
const stepsBetweenPauses = 20

export function isDueForPause(messages: UIMessage[]) {
  const steps = messages.at(-1)?.parts.filter(({ type }) => type === 'step-start').length
  return (
    !!steps &&
    steps % stepsBetweenPauses === 0 &&
    lastAssistantMessageIsCompleteWithToolCalls({ messages })
  )
}

async function fetchOrExplain(...request: Parameters<typeof fetch>) {
  const response = await fetch(...request)
  if (response.ok) return response
  const { code, error = 'The server did not answer.' } = await response.json().catch(() => ({}))
  throw new Error(code === 'too_large' ? 'This chat is too long to send. Start a new one.' : error)
}

export function createChat(agent: PageAgent) {
  // The current request's, so that `chat.stop()` also cancels the call that it brought.
  let signal: AbortSignal | undefined
  // Some model servers number every call `call_0`, so a call's id names its step too.
  let step = ''

  const chat: Chat<UIMessage> = new Chat({
    transport: new DefaultChatTransport({
      api: '/api/desk/assistant',
      // Asked before each step, so the model gets the tools of the page that it has just opened.
      body: async () => ({ tools: await agent.list() }),
      fetch(url, request) {
        signal = request?.signal ?? undefined
        step = generateId()
        return fetchOrExplain(url, request)
      },
    }),
    async onToolCall({ toolCall: { toolCallId: id, toolName: tool, input } }) {
      const output = await agent.call(tool, input, { id: `${step} ${id}`, signal })
      // Not awaited: it queues behind this very callback.
      void chat.addToolOutput({ tool, toolCallId: id, output })
    },
    sendAutomaticallyWhen: ({ messages }) =>
      lastAssistantMessageIsCompleteWithToolCalls({ messages }) && !isDueForPause(messages),
  })
  return chat
}
