import { toolDefinition, type JSONSchema } from '@tanstack/ai'
import { ChatClient, fetchServerSentEvents, generateMessageId } from '@tanstack/ai-client'
import type { PageAgent, PageTool } from '@toolmount/core'

export function createAssistant(agent: PageAgent, threadId: string) {
  let step = ''
  const chat = new ChatClient({
    threadId,
    connection: fetchServerSentEvents('/api/chat'),
    onResponse: () => void (step = generateMessageId()),
  })
  const toClientTool = ({ name, description, inputSchema }: PageTool) =>
    toolDefinition({ name, description, inputSchema: inputSchema as JSONSchema }).client(
      async (input, context) => {
        const id = context?.toolCallId && `${step} ${context.toolCallId}`
        const answer = await agent.call(name, input, { id, signal: context?.abortSignal })
        await updateTools() // the next request takes its snapshot as soon as this returns
        return answer
      },
    )
  async function updateTools(): Promise<void> {
    chat.updateOptions({ tools: (await agent.list()).map(toClientTool) })
  }
  async function send(text: string) {
    await updateTools()
    await chat.sendMessage(text)
  }
  return { chat, send }
}
