import { useChat } from '@ai-sdk/react'
import { usePageAgent } from '@toolmount/react'
import { DefaultChatTransport, generateId, lastAssistantMessageIsCompleteWithToolCalls } from 'ai'
import { useEffect, useRef } from 'react'

export function useAssistant() {
  const agent = usePageAgent()
  const signal = useRef<AbortSignal>(undefined)
  const step = useRef('')
  const chat = useChat({
    transport: new DefaultChatTransport({
      body: async () => ({ tools: await agent.list() }),
      fetch(url, request) {
        signal.current = request?.signal ?? undefined // chat.stop() aborts it
        if (request?.method === 'POST') step.current = generateId()
        return fetch(url, request)
      },
    }),
    async onToolCall({ toolCall: { toolCallId, toolName, input } }) {
      const id = `${step.current} ${toolCallId}`
      const output = await agent.call(toolName, input, { id, signal: signal.current })
      void chat.addToolOutput({ tool: toolName, toolCallId, output }) // awaiting it would deadlock
    },
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithToolCalls,
  })
  const { stop } = chat
  useEffect(() => () => void stop(), [stop])
  return chat
}
