import { CopilotChat, useAgent } from '@copilotkit/react-core/v2'
import { withPageTools } from '@toolmount/chat/ag-ui'
import { usePageAgent } from '@toolmount/react'
import { useEffect } from 'react'

export function Assistant() {
  const { agent } = useAgent()
  const pageAgent = usePageAgent()
  useEffect(() => void withPageTools(agent, pageAgent), [agent, pageAgent])
  return <CopilotChat />
}
