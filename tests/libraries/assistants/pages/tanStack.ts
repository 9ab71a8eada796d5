import { ChatClient, fetchServerSentEvents } from '@tanstack/ai-client'
import { withPageTools } from '@toolmount/chat/tanstack-ai'
import { usePageAgent } from '@toolmount/react'
import { useState, useSyncExternalStore } from 'react'
import { mountReactShop } from './mountReactShop.js'
import { options, restored } from './shop.js'

mountReactShop(function useAssistant() {
  const agent = usePageAgent()
  const [chat] = useState(() => {
    const connection = withPageTools(fetchServerSentEvents('/api/chat'), agent, options)
    return new ChatClient({ threadId: 'thread', connection, initialMessages: restored })
  })
  return {
    ...useSyncExternalStore(chat.subscribeSnapshot, chat.getSnapshot),
    send: (text) => chat.sendMessage(text),
    stop: () => chat.stop(),
    regenerate: () => chat.reload(),
    approve: () => chat.getInterrupts()[0].resolveInterrupt(true),
  }
})
