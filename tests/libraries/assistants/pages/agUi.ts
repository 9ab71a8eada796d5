import { HttpAgent, randomUUID } from '@ag-ui/client'
import { withPageTools } from '@toolmount/chat/ag-ui'
import { usePageAgent } from '@toolmount/react'
import { useEffect, useState } from 'react'
import { mountReactShop } from './mountReactShop.js'
import { options, restored } from './shop.js'

const chat = new HttpAgent({ url: '/api/chat', initialMessages: restored })

mountReactShop(function useAssistant() {
  withPageTools(chat, usePageAgent(), options)
  const [messages, setMessages] = useState(restored)
  const [error, setError] = useState()
  const [runs, setRuns] = useState(0)
  useEffect(
    () =>
      chat.subscribe({ onMessagesChanged: (now) => setMessages([...now.messages]) }).unsubscribe,
    [],
  )

  async function run(parameters) {
    setError()
    setRuns((count) => count + 1)
    const onRunErrorEvent = ({ event }) => void (event.code !== 'abort' && setError(event))
    await chat.runAgent(parameters, { onRunErrorEvent }).catch(setError)
    setRuns((count) => count - 1)
  }
  return {
    messages,
    error,
    status: runs ? 'streaming' : 'ready',
    stop: () => chat.abortRun(),
    retry: run,
    send(content) {
      chat.addMessage({ id: randomUUID(), role: 'user', content })
      void run()
    },
    regenerate() {
      const prompt = chat.messages.findLastIndex(({ role }) => role === 'user')
      chat.setMessages(chat.messages.slice(0, prompt + 1))
      void run()
    },
    approve: () =>
      run({ resume: [{ interruptId: chat.pendingInterrupts[0].id, status: 'resolved' }] }),
  }
})
