// The set-up of the "runners" project: the agent of every test reaches its tools by the fixed ones.
import { limitToolList } from '@toolmount/core'
import { listLimit } from '../../packages/core/src/host/listLimit.js'
import { setAgentHost } from './agent.js'

limitToolList({ changes: 0 })

/** For `spyOnHost`, the limit stands in the place of the browser. */
const intake = { registerTool: (tool, { signal }) => limited.register(tool, signal) }
const offered = new Map()
const { decorate } = listLimit
let limited
listLimit.decorate = async (host) => {
  limited = await decorate(host)
  function register(tool, signal) {
    offered.set(tool.name, tool)
    return intake.registerTool(tool, { signal })
  }
  return Object.create(limited, { register: { value: register } })
}

const fixed = new Map()

async function run(name, input, options?) {
  return JSON.parse(await document.modelContext.executeTool(fixed.get(name), input, options))
}

async function getTools() {
  if (!fixed.size) {
    for (const tool of await document.modelContext.getTools()) fixed.set(tool.name, tool)
  }
  if (!fixed.size) return []
  const { tools, more = [] } = await run('list_page_tools', {})
  for (const query of more) tools.push((await run('list_page_tools', { query })).tools[0])
  // The list has no titles or other hints, so those are taken from what the limit was offered.
  return tools.map((tool) => {
    const { title, annotations } = offered.get(tool.name)
    const hints = {
      readOnlyHint: tool.effect === 'read',
      consequentialHint: tool.effect === 'commit',
    }
    return { ...tool, title, annotations: { ...annotations, ...hints } }
  })
}

async function executeTool({ name, effect }, input, options) {
  const answer = await run(`run_${effect}_tool`, { name, input }, options)
  delete answer.added
  delete answer.removed
  return JSON.stringify(answer.ok === false ? answer : answer.result)
}

setAgentHost({ intake, getTools, executeTool })
