// Toolmount by itself, on a host that only remembers its tools.
import { defineSearch, INPUT } from './defineSearch.js'

export function alone(renderer, useTools) {
  const tools = new Map()
  let onChange
  Object.defineProperty(document, 'modelContext', {
    value: {
      getTools: async () => [...tools.values()],
      async registerTool(tool, { signal }) {
        tools.set(tool.name, tool)
        signal.onabort = () => {
          tools.delete(tool.name)
          onChange()
        }
        onChange()
      },
    },
  })

  // One component declares them all, so that the framework's own work does not count.
  let list
  const show = renderer(() => useTools(list))
  function change(definitions) {
    list = definitions
    const done = new Promise(
      (resolve) => (onChange = () => tools.size === list.length && resolve()),
    )
    return Promise.all([show(list.length ? ['list'] : []), done])
  }

  let serial = 0
  const search = () => defineSearch(`tool_${serial++}`, 'json')

  return {
    async mountAndUnmount(count) {
      const definitions = Array.from({ length: count }, search)
      const start = performance.now()
      await change(definitions)
      await change([])
      return performance.now() - start
    },

    /** Each cycle has a new name. One call in a hundred is a draft, which waits for the page. */
    async churn(cycles, callsPerCycle) {
      for (let cycle = 0; cycle < cycles; cycle++) {
        await change([{ ...search(), ...(cycle % 100 === 0 && { effect: 'draft' }) }])
        const [tool] = tools.values()
        for (let call = 0; call < callsPerCycle; call++) {
          const result = await tool.execute(INPUT, { signal: new AbortController().signal })
          if (!result.found) throw new Error(`The call failed: ${result.error}`)
        }
        await change([])
      }
    },
  }
}
