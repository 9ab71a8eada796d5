// Hosts that cannot run here, each built from what its documents and reports say.

const nextTask = () => new Promise((resolve) => setTimeout(resolve))
const invalidState = (message) => new DOMException(message, 'InvalidStateError')

/** The browser's side of a stand-in: its list of tools, and what an agent does with it. */
function createBrowser({ client, replaces = false, failsRemoved = false } = {}) {
  const tools = new Map()
  const events = new EventTarget()
  const announce = () => setTimeout(() => events.dispatchEvent(new Event('toolchange')))
  const browser = {
    tools,
    events,
    intake: {
      registerTool(tool) {
        if (tools.has(tool.name) && !replaces) throw invalidState('Duplicate tool name')
        tools.set(tool.name, tool)
        announce()
      },
    },
    remove(name) {
      if (!tools.delete(name)) throw invalidState('Invalid tool name')
      announce()
    },
    add(tool, { signal } = {}) {
      browser.intake.registerTool(tool)
      signal?.addEventListener('abort', () => browser.remove(tool.name))
    },
    getTools: async () => [...tools.values()].map((tool) => JSON.parse(JSON.stringify(tool))),
    async executeTool({ name }, input) {
      const tool = tools.get(name)
      const result = await tool.execute(input, client)
      // A browser takes the result before the next task, but at no fixed point in this one.
      for (let turns = 0; turns < 20; turns++) await null
      if (failsRemoved && tools.get(name) !== tool) throw new DOMException('Gone', 'UnknownError')
      await nextTask()
      return JSON.stringify(result)
    },
  }
  return browser
}

function listMethods(browser) {
  return {
    provideContext({ tools }) {
      const before = new Set(browser.tools.values())
      browser.tools.clear()
      for (const tool of tools) {
        if (before.has(tool)) browser.tools.set(tool.name, tool)
        else browser.intake.registerTool(tool)
      }
    },
    clearContext: () => browser.tools.clear(),
  }
}

/** `navigator.modelContext` with only `provideContext` and `clearContext`. */
export function provideContextOnly() {
  const browser = createBrowser()
  return { on: navigator, context: listMethods(browser), agent: browser }
}

/** Chrome 146, and with `knowsSignal` Chrome 148. */
export function chrome146({ knowsSignal = false } = {}) {
  const client = { requestUserInteraction: async (ask) => ask() }
  const browser = createBrowser({ client })
  const context = {
    ...listMethods(browser),
    registerTool(tool, { signal } = {}) {
      browser.add(tool)
      if (knowsSignal) signal?.addEventListener('abort', () => browser.tools.delete(tool.name))
    },
    unregisterTool: browser.remove,
  }
  return { on: navigator, context, agent: browser, client }
}

/** Chrome 150 to 152: no promise, no signal for `execute`, and schemas and arguments as text. */
export function chrome150() {
  const browser = createBrowser({ failsRemoved: true })
  const context = Object.assign(browser.events, {
    registerTool: browser.add,
    getTools: async () =>
      (await browser.getTools()).map(({ name, description, inputSchema, annotations }) => ({
        name,
        description,
        inputSchema: JSON.stringify(inputSchema),
        annotations: { readOnlyHint: !!annotations?.readOnlyHint },
      })),
    executeTool: (tool, text) => browser.executeTool(tool, JSON.parse(`${text}`)),
  })
  return { on: document, context, agent: browser }
}

/** A frozen object with only `registerTool`. */
export function registerOnly({ knowsSignal = false, replaces = false } = {}) {
  const browser = createBrowser({ replaces })
  const context = Object.freeze({
    registerTool: async (tool, options) => browser.add(tool, knowsSignal ? options : {}),
  })
  // Such a host lists a tool for ever, so its agent leaves out those that answer `unavailable`.
  // A list is never valid input, so asking runs no handler.
  async function getTools() {
    const listed = await browser.getTools()
    const answers = await Promise.all(listed.map(({ name }) => browser.tools.get(name).execute([])))
    return listed.filter((_, index) => answers[index].code !== 'unavailable')
  }
  return { on: document, context, agent: knowsSignal ? browser : { ...browser, getTools } }
}
