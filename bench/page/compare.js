// The steps that every library goes through, on the browser's own WebMCP.
import { defineSearch, INPUT } from './defineSearch.js'

const TOOLS = 1000

export function compare(renderer, use, schema) {
  const { modelContext } = document
  let about
  const show = renderer((name) => use(defineSearch(name, schema, about)))
  const names = Array.from({ length: TOOLS }, (_, index) => `tool_${index}`)

  let hostCalls = 0
  const registerTool = modelContext.registerTool.bind(modelContext)
  modelContext.registerTool = (tool, options) => {
    hostCalls++
    return registerTool(tool, options)
  }

  /** The browser fires one `toolchange` for each tool that comes or goes. */
  async function change(wanted, changes) {
    const changed = new Promise((resolve) => {
      modelContext.ontoolchange = () => --changes || resolve()
    })
    const start = performance.now()
    await Promise.all([show(wanted), changed])
    const elapsed = performance.now() - start
    const { length } = await modelContext.getTools()
    if (length !== wanted.length) throw new Error(`${length} tools, not ${wanted.length}.`)
    return elapsed
  }

  return {
    mount: () => change(names, TOOLS),
    unmount: () => change([], TOOLS),

    /** Gives the time that the render blocks, after waiting for any work that was put off. */
    async rerender() {
      hostCalls = 0
      const start = performance.now()
      await show(names)
      const elapsed = performance.now() - start
      await new Promise((resolve) => setTimeout(resolve, 120))
      return { elapsed, hostCalls }
    },

    /** Whether a render that changes nothing but a schema reaches the browser. */
    async noticesChange() {
      await change(names.slice(0, 1), TOOLS - 1)
      about = 'Other words.'
      await show(names.slice(0, 1))
      await new Promise((resolve) => setTimeout(resolve, 300))
      const [tool] = await modelContext.getTools()
      return JSON.stringify(tool.inputSchema).includes(about)
    },

    mountOne: () => change(['search'], 1),

    async call(count) {
      const [tool] = await modelContext.getTools()
      const times = []
      while (times.length < count) {
        const start = performance.now()
        const result = await modelContext.executeTool(tool, INPUT)
        times.push(performance.now() - start)
        if (!result.includes('found')) throw new Error(`The call failed: ${result}`)
      }
      return times
    },
  }
}
