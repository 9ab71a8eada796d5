// Uses every subpath of the root package on one page.
import { HttpAgent } from '@ag-ui/client'
import { fetchServerSentEvents } from '@tanstack/ai-client'
import { DefaultChatTransport } from 'ai'
import { createElement } from 'react'
import { createRoot } from 'react-dom/client'
import * as agUi from 'toolmount/chat/ag-ui'
import * as aiSdk from 'toolmount/chat/ai-sdk'
import * as tanStack from 'toolmount/chat/tanstack-ai'
import { createPageAgent, createRegistry } from 'toolmount/core'
import 'toolmount/core/preload'
import { fromZod } from 'toolmount/core/zod'
import { mountDevtools } from 'toolmount/devtools'
import { ToolError, useTool as useReactTool } from 'toolmount/react'
import { createTestAgent } from 'toolmount/testing'
import type { PlaywrightAgent } from 'toolmount/testing/playwright'
import { useTool as useVueTool } from 'toolmount/vue'
import { createApp } from 'vue'
import * as z from 'zod/mini'

const inputSchema = fromZod(z.object({ word: z.string() }))
const description = 'Echoes a word.'

createRegistry().register({
  name: 'from_core',
  description,
  execute() {
    throw new ToolError('same_class', 'The core knows this error.')
  },
})

function ReactApp() {
  useReactTool({
    name: 'from_react',
    description,
    inputSchema,
    execute: ({ word }) => [word.trim()],
  })
  return null
}
createRoot(document.createElement('div')).render(createElement(ReactApp))

createApp({
  setup() {
    useVueTool({ name: 'from_vue', description, inputSchema, execute: ({ word }) => [word.trim()] })
    return () => null
  },
}).mount('#app')

const pageAgent = createPageAgent()
aiSdk.withPageTools(new DefaultChatTransport(), pageAgent)
agUi.withPageTools(new HttpAgent({ url: '/chat' }), pageAgent)
tanStack.withPageTools(fetchServerSentEvents('/chat'), pageAgent)

mountDevtools()
Object.assign(window, { testAgent: createTestAgent() })

// A subpath that had lost its types would be `any`, and accept these.
export const misuses = (agent: PlaywrightAgent) => [
  // @ts-expect-error Not a registry.
  mountDevtools({ registry: 1 }),
  // @ts-expect-error Not a registry.
  createTestAgent({ registry: 1 }),
  // @ts-expect-error Not a transport.
  aiSdk.withPageTools(1, pageAgent),
  // @ts-expect-error Not an agent.
  agUi.withPageTools(1, pageAgent),
  // @ts-expect-error Not a connection.
  tanStack.withPageTools(1, pageAgent),
  // @ts-expect-error Not a name.
  agent.call(1),
  // @ts-expect-error Not a field of the schema.
  useReactTool({ name: 'a', description, inputSchema, execute: ({ other }) => other }),
  // @ts-expect-error Not a field of the schema.
  useVueTool({ name: 'a', description, inputSchema, execute: ({ other }) => other }),
]
