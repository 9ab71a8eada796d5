import { useChat } from '@ai-sdk/react'
import { usePageAgent } from '@toolmount/react'
import { DefaultChatTransport, lastAssistantMessageIsCompleteWithToolCalls } from 'ai'
import { useEffect, useRef } from 'react'

export function useAssistant() {
  const agent = usePageAgent()
  const signal = useRef<AbortSignal>(undefined)
  const chat = useChat({
    transport: new DefaultChatTransport({
      body: async () => ({ tools: await agent.list() }),
      fetch(url, request) {
        signal.current = request?.signal ?? undefined // chat.stop() aborts it
        return fetch(url, request)
      },
    }),
    async onToolCall({ toolCall: { toolCallId, toolName, input } }) {
      const output = await agent.call(toolName, input, { id: toolCallId, signal: signal.current })
      void chat.addToolOutput({ tool: toolName, toolCallId, output }) // awaiting it would deadlock
    },
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithToolCalls,
  })
  const { stop } = chat
  useEffect(() => () => void stop(), [stop])
  return chat
}
