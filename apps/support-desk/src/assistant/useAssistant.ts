import { useChat } from '@ai-sdk/react'
import { requestTimeoutMs } from '@toolmount/api/client'
import { userHeader } from '@toolmount/api/desk'
import { withPageTools } from '@toolmount/chat/ai-sdk'
import { usePageAgent } from '@toolmount/react'
import { DefaultChatTransport, isTextUIPart, type UIMessage } from 'ai'
import { useEffect, useState } from 'react'
import * as z from 'zod'
import { useTabStore } from '../useTabStore.js'
import type { AssistantProps } from './AssistantPane.js'

const Saved = z
  .object({
    messages: z.array(z.custom<UIMessage>()),
    /** Why the latest answer is not whole, if it is not. */
    problem: z.string().optional(),
  })
  .catch({ messages: [] })

const interrupted = 'The answer stopped before it was finished.'

const finishProblems: Record<string, string> = {
  length: 'The answer was cut off at the model’s length limit.',
  'content-filter': 'The model’s server withheld the answer.',
}

/** The browser's own words for a lost connection differ, and help nobody. */
function explain(error: Error) {
  if (error.name === 'TimeoutError') return 'The server did not answer in time.'
  return error instanceof TypeError ? 'The connection to the server was lost.' : error.message
}

const fetchWithin =
  (ms: number): typeof fetch =>
  async (url, request) => {
    const signals = [AbortSignal.timeout(ms), request?.signal].filter((signal) => !!signal)
    const response = await fetch(url, { ...request, signal: AbortSignal.any(signals) })
    if (response.ok) return response
    const { code, error = 'The server did not answer.' } = await response.json().catch(() => ({}))
    throw new Error(
      code === 'too_large' ? 'This chat is too long to send. Start a new one.' : error,
    )
  }

/** One user's chat, which has the page's tools and is kept through a reload. */
export function useAssistant({ userId, timeoutMs }: AssistantProps) {
  const agent = usePageAgent()
  const saved = useTabStore(userId, 'chat', Saved)
  const [id, setId] = useState(() => crypto.randomUUID())
  const [problem, setProblem] = useState(saved.value.problem)

  const { messages, status, error, sendMessage, stop } = useChat({
    id,
    messages: saved.value.messages,
    transport: withPageTools(
      new DefaultChatTransport({
        api: '/api/desk/assistant',
        headers: { [userHeader]: userId },
        fetch: fetchWithin(timeoutMs + requestTimeoutMs),
      }),
      agent,
    ),
    onFinish({ message, finishReason, isAbort, isError }) {
      if (isAbort || isError || !finishReason) return
      const last = message.parts.at(-1)
      const hasSpoken = last && isTextUIPart(last) && last.text.trim()
      const silence = hasSpoken ? undefined : 'The model ended without an answer.'
      setProblem(finishProblems[finishReason] ?? silence)
    },
  })
  useEffect(() => () => void stop(), [stop])
  const { set: save } = saved
  useEffect(() => save({ messages, problem }), [save, messages, problem])

  const isBusy = status === 'submitted' || status === 'streaming'
  return {
    messages,
    isBusy,
    stop,
    problem: isBusy ? undefined : error ? explain(error) : problem,
    /** With no text it carries on. `regenerate` would make the model forget the calls it has made. */
    send(text?: string) {
      // This stands until the answer has finished, so it also holds after Stop or a reload.
      setProblem(interrupted)
      void sendMessage(text ? { text } : undefined)
    },
    /** Gives back the latest prompt if it has had no whole answer. */
    startAfresh() {
      const prompt = problem && messages.findLast(({ role }) => role === 'user')
      save({ messages: [] })
      setProblem(undefined)
      setId(crypto.randomUUID())
      return prompt ? prompt.parts.find(isTextUIPart)?.text : undefined
    },
  }
}
