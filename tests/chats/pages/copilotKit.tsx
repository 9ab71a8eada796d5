import { CopilotKitProvider } from '@copilotkit/react-core/v2'
import { mountShopWith } from '../../libraries/assistants/pages/mountReactShop.js'
import { Assistant } from '../recipes/copilotKit.jsx'

mountShopWith(() => (
  <CopilotKitProvider runtimeUrl="/api/copilotkit" enableInspector={false}>
    <Assistant />
  </CopilotKitProvider>
))
