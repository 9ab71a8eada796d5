// ChatGPT's browser cannot run here. This stand-in does what is reported of it, on native WebMCP.
import type { Page } from '@playwright/test'
import { seededRandom } from '../e2e/seededRandom.js'

const LIMITS = { changes: 10, tools: 100, bytes: 65_536 }

/**
 * It looks at the page's list at random moments, and when its agent asks. A list that differs from
 * the last one is a change, which voids the agent's handles. Past a limit it is off for good.
 */
export function countingHost(page: Page, seed: number) {
  const random = seededRandom(seed)
  const state = { looks: 0, changes: 0, off: undefined }
  let seen
  let timer

  async function read() {
    const text = await page.evaluate(async () => {
      const tools = await document.modelContext.getTools()
      return JSON.stringify(tools, (key, value) =>
        /^(window|source)$/.test(key) ? undefined : value,
      )
    })
    state.looks++
    if (text === (seen?.text ?? '[]')) return
    if (seen) state.changes++
    seen = { text, tools: JSON.parse(text) }
    const size = { ...state, tools: seen.tools.length, bytes: Buffer.byteLength(text) }
    state.off ??= Object.keys(LIMITS).find((name) => size[name] > LIMITS[name])
  }

  let looking = Promise.resolve()
  const look = () => (looking = looking.then(read))
  const lookLater = () => {
    timer = setTimeout(() => look().then(() => timer && lookLater()), 5 + random.below(300))
  }
  lookLater()

  function assertOn() {
    if (state.off) throw new Error(`WebMCP is off: the page passed the limit of ${state.off}.`)
  }

  return {
    state,
    async list() {
      await look()
      assertOn()
      return seen?.tools ?? []
    },
    /** Gives `undefined`, and runs nothing, if the handle is void or its tool has gone. */
    async call(handle, input) {
      assertOn()
      if (!seen.tools.includes(handle)) return undefined
      return page.evaluate(
        async ([name, input]) => {
          const host = document.modelContext
          const find = async () => (await host.getTools()).find((each) => each.name === name)
          const tool = await find()
          try {
            return tool && JSON.parse(await host.executeTool(tool, input))
          } catch (error) {
            // The browser rejects a call whose tool has left since it was looked up.
            if (await find()) throw error
          }
        },
        [handle.name, input],
      )
    },
    async stop() {
      clearTimeout(timer)
      timer = undefined
      await look()
    },
  }
}

/**
 * An agent that knows only what the host and the answers have told it. It asks for the list again
 * only when it lacks a tool. `call` gives `unavailable` for a tool that it then cannot find.
 */
export function agentOn(host) {
  let handles = []
  const effects = new Map()
  const handleOf = (name) => handles.find((tool) => tool.name === name)
  const learn = (tools = []) =>
    tools.forEach(({ name, effect }) => effect && effects.set(name, effect))
  const UNAVAILABLE = { ok: false, code: 'unavailable' }

  async function attempt(name, input) {
    if (handleOf(name)) return host.call(handleOf(name), input)
    if (!handleOf('list_page_tools')) return undefined
    if (!effects.has(name)) {
      agent.queries.push(name)
      learn((await host.call(handleOf('list_page_tools'), { query: name })).tools)
    }
    if (!effects.has(name)) return UNAVAILABLE
    const answer = await host.call(handleOf(`run_${effects.get(name)}_tool`), { name, input })
    return answer.ok === false ? answer : { ...answer.result, added: answer.added }
  }

  const agent = {
    /** The tools that it had to search for. */
    queries: [],
    async call(name, input = {}) {
      let answer = await attempt(name, input)
      if (!answer) {
        handles = await host.list()
        answer = await attempt(name, input)
      }
      const { added, ...result } = answer ?? UNAVAILABLE
      learn(added)
      return result
    },
  }
  return agent
}
