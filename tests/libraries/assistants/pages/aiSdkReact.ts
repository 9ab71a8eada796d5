import { useChat } from '@ai-sdk/react'
import { withPageTools } from '@toolmount/chat/ai-sdk'
import { usePageAgent } from '@toolmount/react'
import { DefaultChatTransport } from 'ai'
import { mountReactShop } from './mountReactShop.js'
import { aiSdkControls, options, restored } from './shop.js'

mountReactShop(function useAssistant() {
  const transport = withPageTools(new DefaultChatTransport(), usePageAgent(), options)
  const chat = useChat({ transport, messages: restored })
  return { ...chat, ...aiSdkControls(chat, chat.messages) }
})
