import { Chat } from '@ai-sdk/vue'
import { usePageAgent } from '@toolmount/vue'
import { DefaultChatTransport, generateId, lastAssistantMessageIsCompleteWithToolCalls } from 'ai'
import { onScopeDispose } from 'vue'

export function useAssistant() {
  const agent = usePageAgent()
  let signal: AbortSignal | undefined
  let step = ''
  const chat = new Chat({
    transport: new DefaultChatTransport({
      body: async () => ({ tools: await agent.list() }),
      fetch(url, request) {
        signal = request?.signal ?? undefined // chat.stop() aborts it
        if (request?.method === 'POST') step = generateId()
        return fetch(url, request)
      },
    }),
    async onToolCall({ toolCall: { toolCallId, toolName, input } }) {
      const output = await agent.call(toolName, input, { id: `${step} ${toolCallId}`, signal })
      void chat.addToolOutput({ tool: toolName, toolCallId, output }) // awaiting it would deadlock
    },
    sendAutomaticallyWhen: lastAssistantMessageIsCompleteWithToolCalls,
  })
  onScopeDispose(chat.stop)
  return chat
}
