import { randomUUID, type HttpAgent } from '@ag-ui/client'
import type { PageAgent } from '@toolmount/core'

/** Answers the messages in `chat`. It rejects if a run fails; abort the controller to stop it. */
export async function runAssistant(
  chat: HttpAgent,
  agent: PageAgent,
  abortController: AbortController,
) {
  const { signal } = abortController
  while (!signal.aborted) {
    const tools = (await agent.list()).map(({ name, description, inputSchema }) => ({
      name,
      description,
      parameters: inputSchema,
    }))
    const runId = randomUUID()
    let failure: string | undefined
    const { newMessages } = await chat.runAgent(
      { runId, tools, abortController },
      { onRunErrorEvent: ({ event }) => void (failure = event.message) },
    )
    const calls = newMessages
      .flatMap((each) => (each.role === 'assistant' && each.toolCalls) || [])
      .filter(
        ({ id }) => !newMessages.some((each) => each.role === 'tool' && each.toolCallId === id),
      )
    for (const { id, function: call } of calls) {
      const options = { id: `${runId} ${id}`, signal }
      const content = JSON.stringify(await agent.call(call.name, call.arguments, options))
      chat.addMessage({ id: randomUUID(), role: 'tool', toolCallId: id, content })
    }
    if (failure && !signal.aborted) throw new Error(failure)
    if (!calls.length) return
  }
}
