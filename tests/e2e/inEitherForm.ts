import { expect } from '@playwright/test'

/** Lets an agent wait for a tool and call it by name, also once the fixed tools have taken over. */
export function inEitherForm(agent) {
  const isFixed = async () => (await agent.names()).includes('list_page_tools')

  async function find(name: string) {
    if (!(await isFixed())) return (await agent.names()).includes(name) && { name }
    const { tools } = await agent.call('list_page_tools', { query: name })
    return tools.find((tool) => tool.name === name)
  }

  return {
    ...agent,
    waitFor: (name: string) => expect.poll(() => find(name), name).toBeTruthy(),
    async call(name: string, input: object = {}) {
      const effect = (await find(name))?.effect
      if (!effect) return agent.call(name, input)
      const answer = await agent.call(`run_${effect}_tool`, { name, input })
      return answer.ok === false ? answer : answer.result
    },
  }
}
