import { AssistantRuntimeProvider } from '@assistant-ui/react'
import { useChatRuntime } from '@assistant-ui/react-ai-sdk'
import { withPageTools } from '@toolmount/chat/ai-sdk'
import { usePageAgent } from '@toolmount/react'
import { DefaultChatTransport } from 'ai'

export function AssistantProvider({ children }) {
  const transport = withPageTools(new DefaultChatTransport(), usePageAgent())
  const runtime = useChatRuntime({ transport })
  return <AssistantRuntimeProvider runtime={runtime}>{children}</AssistantRuntimeProvider>
}
