import { useChat } from '@ai-sdk/vue'
import { withPageTools } from '@toolmount/chat/ai-sdk'
import { usePageAgent } from '@toolmount/vue'
import { DefaultChatTransport } from 'ai'
import { mountVueShop } from '../../libraries/assistants/pages/mountVueShop.js'
import { aiSdkControls, options, restored } from '../../libraries/assistants/pages/shop.js'

mountVueShop(function useAssistant() {
  const transport = withPageTools(new DefaultChatTransport(), usePageAgent(), options)
  const chat = useChat({ transport, messages: restored })
  return () => ({
    messages: chat.messages.value,
    error: chat.error.value,
    status: chat.status.value,
    ...aiSdkControls(chat, chat.messages.value),
  })
})
