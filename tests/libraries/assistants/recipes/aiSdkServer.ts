// aiSdkServer.ts
import * as ai from 'ai'
import { renameReusedIds } from './renameReusedIds.js'

export async function answerChat(request: Request, model: ai.LanguageModel, timeout = 60_000) {
  const body = await request.json()
  const tools: ai.ToolSet = {}
  for (const { name, description, inputSchema } of body.tools) {
    tools[name] = { description, inputSchema: ai.jsonSchema(inputSchema) } // the page runs it
  }
  const messages = await ai.convertToModelMessages(body.messages, {
    ignoreIncompleteToolCalls: true,
  })
  const stream = ai.createUIMessageStream({
    originalMessages: body.messages,
    execute({ writer }) {
      // Left alone, a time-out ends the stream without a word.
      const onAbort = () => writer.write({ type: 'error', errorText: 'The model took too long.' })
      const abortSignal = request.signal
      const answer = ai.streamText({ model, messages, tools, timeout, abortSignal, onAbort })
      const rename = renameReusedIds(body.messages)
      const renaming = new TransformStream({ transform: (chunk, to) => to.enqueue(rename(chunk)) })
      writer.merge(answer.toUIMessageStream().pipeThrough(renaming))
    },
  })
  return ai.createUIMessageStreamResponse({ stream })
}
