// tanStackServer.ts
import * as ai from '@tanstack/ai'
import { renameReusedIds } from './renameReusedIds.js'

export async function answerChat(request: Request, adapter: ai.AnyTextAdapter, timeout = 60_000) {
  const { messages, tools, threadId, runId } = await ai.chatParamsFromRequest(request)
  const abortController = new AbortController()
  const renaming: ai.AnyTextAdapter = Object.create(adapter)
  renaming.chatStream = async function* (options) {
    const rename = renameReusedIds(options.messages)
    for await (const chunk of adapter.chatStream(options)) yield rename(chunk)
  }
  const run = { messages, threadId, runId, adapter: renaming, abortController }
  async function* answer() {
    const deadline = AbortSignal.timeout(timeout)
    for (const signal of [deadline, request.signal]) signal.onabort = () => abortController.abort()
    yield* ai.chat({ ...run, tools: ai.mergeAgentTools([], tools) })
    // Left alone, an aborted run ends without a word.
    if (deadline.aborted) throw new Error('The model took too long.')
  }
  return ai.toServerSentEventsResponse(answer())
}
