import { createPageAgent, type PageTool } from '@toolmount/core'

export function connectRelay(port = 9333) {
  const agent = createPageAgent()
  let tools: PageTool[] = []

  const value = {
    listTools: () =>
      tools.map((tool) => ({ ...tool, inputSchema: JSON.stringify(tool.inputSchema) })),
    registerToolsChangedCallback(notify: () => void) {
      async function refresh() {
        tools = await agent.list()
        notify()
      }
      agent.subscribe(refresh)
      void refresh()
    },
    async executeTool(name: string, input: string) {
      // The relay gives up after 10 s, and an open confirmation must close before it does.
      const result = await agent.call(name, input, { signal: AbortSignal.timeout(9500) })
      return JSON.stringify({ content: [{ type: 'text', text: JSON.stringify(result) }] })
    },
  }
  Object.defineProperty(navigator, 'modelContextTesting', { value })

  const script = document.createElement('script')
  script.src = '/relay/embed.js'
  script.dataset.relayPort = String(port)
  document.head.append(script)
}
