import { limitToolList } from '@toolmount/core'
import { getRegistry } from '@toolmount/core/binding'
import { expect, onTestFinished, test } from 'vitest'
import { listLimit } from '../../core/src/host/listLimit.js'
import { startAgent } from './startAgent.js'

const declare = (name) =>
  onTestFinished(getRegistry().register({ name, description: 'A tool.', execute: () => 'done' }))

async function changeList(agent, times) {
  for (let index = 0; index <= times; index++) {
    declare(`get_a${index}`)
    declare(`get_b${index}`)
    await agent.call(`get_a${index}`)
  }
}

test('ten changes pass, and every step fails from the eleventh on', async () => {
  const agent = startAgent({ hostLimits: true })
  await changeList(agent, 10)
  declare('get_last')
  const message = '11 changes, where the limit is 10'
  await expect(agent.call('get_last')).rejects.toThrow(message)
  await expect(agent.list()).rejects.toThrow(message)
})

test.each([
  [{ tools: 1 }, '2 tools, where the limit is 1'],
  [{ bytes: 100 }, 'bytes, where the limit is 100'],
])('%o fails a first list that is too large', async (hostLimits, message) => {
  await expect(changeList(startAgent({ hostLimits }), 0)).rejects.toThrow(message)
})

test("the app's limit counts, unless it is higher than the host's", async () => {
  limitToolList({ changes: 5 })
  onTestFinished(() => Object.assign(listLimit, { limits: undefined, decorate: undefined }))
  const strict = startAgent({ hostLimits: { changes: 4 } })
  await changeList(startAgent({ hostLimits: { changes: 5 } }), 8)
  await expect(strict.list()).rejects.toThrow('5 changes')
})
