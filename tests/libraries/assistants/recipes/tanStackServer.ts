import * as ai from '@tanstack/ai'
import { withUniqueCallIds } from '@toolmount/chat/tanstack-ai'

export async function answerChat(
  request: Request,
  adapter: ai.AnyTextAdapter,
  ownTools: ai.AnyTool[] = [],
) {
  const { tools, messages, threadId, runId, parentRunId, resume } =
    await ai.chatParamsFromRequest(request)
  const abortController = new AbortController()
  const run = { messages, threadId, runId, parentRunId, resume, abortController }
  const answer = ai.chat({
    ...run,
    adapter: withUniqueCallIds(adapter),
    tools: ai.mergeAgentTools(ownTools, tools),
  })
  return ai.toServerSentEventsResponse(answer, { abortController })
}
