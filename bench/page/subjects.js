// The same read tool, declared with each library as its own documentation shows.
import { useRegisterWebMCPTools } from '@tanstack/ai-react'
import { toolDefinition } from '@tanstack/ai/client'
import { useTool as useReactTool } from '@toolmount/react'
import { useTool as useVueTool } from '@toolmount/vue'
import { useWebMCP as useVueUse } from '@vueuse/core'
import { useEffect } from 'react'
import { useWebMCP as useChromeLabs } from 'use-webmcp-tool'
import { useWebMCP as useMcpB } from 'usewebmcp'
import { onMounted, onUnmounted } from 'vue'

/** For the libraries that take JSON Schema only, the app has to convert. */
const withJsonSchema = (tool) =>
  tool.inputSchema.toJSONSchema ? { ...tool, inputSchema: tool.inputSchema.toJSONSchema() } : tool

function register(tool) {
  const controller = new AbortController()
  document.modelContext.registerTool(withJsonSchema(tool), { signal: controller.signal })
  return () => controller.abort()
}

export const toolmountReact = useReactTool
export const bareReact = (tool) => useEffect(() => register(tool), [])
export const chromeLabs = (tool) => useChromeLabs(withJsonSchema(tool))
export const mcpB = useMcpB
export const tanStack = (tool) =>
  useRegisterWebMCPTools([toolDefinition(tool).client(tool.execute)])

export const toolmountVue = useVueTool
export const vueUse = (tool) => useVueUse(withJsonSchema(tool))
export function bareVue(tool) {
  let unregister
  onMounted(() => (unregister = register(tool)))
  onUnmounted(() => unregister())
}
