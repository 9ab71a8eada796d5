import { HttpAgent, randomUUID } from '@ag-ui/client'
import { usePageAgent } from '@toolmount/react'
import { useEffect, useState } from 'react'
import { runAssistant } from '../recipes/agUi.js'
import { mountReactShop } from './mountReactShop.js'

const chat = new HttpAgent({ url: '/api/chat' })

mountReactShop(function useChat() {
  const agent = usePageAgent()
  const [messages, setMessages] = useState([])
  const [error, setError] = useState()
  const [running, setRunning] = useState()
  useEffect(
    () =>
      chat.subscribe({ onMessagesChanged: (now) => setMessages([...now.messages]) }).unsubscribe,
    [],
  )

  function run() {
    const controller = new AbortController()
    setRunning(controller)
    setError()
    runAssistant(chat, agent, controller).catch(setError)
  }
  return {
    messages,
    error,
    stop: () => running.abort(),
    send(content) {
      chat.addMessage({ id: randomUUID(), role: 'user', content })
      run()
    },
    regenerate() {
      chat.setMessages(chat.messages.slice(0, 1))
      run()
    },
  }
})
