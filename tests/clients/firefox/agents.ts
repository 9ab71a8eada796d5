// Injected before the app. Its page agent finds the app's tools, since copies of one version share them.
import { createPageAgent } from '@toolmount/core'

const hostAgent = {
  list: () => document.modelContext.getTools(),
  async call(name, input, options) {
    const tool = (await hostAgent.list()).find((each) => each.name === name)
    return JSON.parse(await document.modelContext.executeTool(tool, input, options))
  },
}

window.agents = { page: createPageAgent(), host: hostAgent }
