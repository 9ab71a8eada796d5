import { Chat } from '@ai-sdk/vue'
import { withPageTools } from '@toolmount/chat/ai-sdk'
import { usePageAgent } from '@toolmount/vue'
import { DefaultChatTransport } from 'ai'
import { mountVueShop } from './mountVueShop.js'
import { aiSdkControls, options, restored } from './shop.js'

mountVueShop(function useAssistant() {
  const transport = withPageTools(new DefaultChatTransport(), usePageAgent(), options)
  const chat = new Chat({ transport, messages: restored })
  return () => ({
    messages: chat.messages,
    error: chat.error,
    status: chat.status,
    ...aiSdkControls(chat, chat.messages),
  })
})
