import { toToolSet } from '@toolmount/chat/ai-sdk'
import { convertToModelMessages, streamText, type LanguageModel, type ToolSet } from 'ai'

export async function answerChat(request: Request, model: LanguageModel, ownTools: ToolSet = {}) {
  const { messages, tools } = await request.json()
  return streamText({
    model,
    messages: await convertToModelMessages(messages, { ignoreIncompleteToolCalls: true }),
    tools: { ...toToolSet(tools), ...ownTools },
    abortSignal: request.signal,
    timeout: 60_000,
  }).toUIMessageStreamResponse()
}
