import { useAssistant } from '../recipes/aiSdkReact.js'
import { mountReactShop } from './mountReactShop.js'

mountReactShop(function useChat() {
  const chat = useAssistant()
  return { ...chat, send: (text) => chat.sendMessage({ text }) }
})
