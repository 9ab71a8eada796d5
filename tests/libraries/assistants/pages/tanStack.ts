import { usePageAgent } from '@toolmount/react'
import { useState, useSyncExternalStore } from 'react'
import { createAssistant } from '../recipes/tanStackClient.js'
import { mountReactShop } from './mountReactShop.js'

mountReactShop(function useChat() {
  const agent = usePageAgent()
  const [{ chat, send }] = useState(() => createAssistant(agent, 'thread'))
  const { messages, error } = useSyncExternalStore(chat.subscribeSnapshot, chat.getSnapshot)
  return { messages, error, send, stop: () => chat.stop(), regenerate: () => chat.reload() }
})
