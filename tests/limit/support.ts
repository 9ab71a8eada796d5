import { createRegistry } from '@toolmount/core'
import { afterEach, onTestFinished } from 'vitest'
import { browserHost } from '../../packages/core/src/host/detectHost.js'
import { listLimit } from '../../packages/core/src/host/listLimit.js'
import { waitForHosts } from '../../packages/core/src/page/PageWatch.js'
import { call } from '../support/agent.js'

export const FIXED = ['list_page_tools', 'run_commit_tool', 'run_draft_tool', 'run_read_tool']

export const named = (name, options?) => ({
  name,
  description: 'Acts.',
  execute: () => name,
  ...options,
})

/** Registers tools until the test ends, or the returned function is called. */
export function register(tools, registry = createRegistry({ confirm: () => true })) {
  const removers = [tools].flat().map((tool) => registry.register(tool))
  const remove = () => removers.forEach((each) => each())
  onTestFinished(remove)
  return remove
}

/** Waits until the host has been given the tools as they are now. */
export const published = () => Promise.resolve().then(() => waitForHosts())

export const run = (effect, name, input?, options?) =>
  call(`run_${effect}_tool`, { name, input }, options)

/** A limit lasts for a document's life, and a file's tests share one. This ends it after each. */
export function endLimitAfterEach() {
  afterEach(async () => {
    // The fixed tools move to a host that drops them.
    listLimit.list?.moveTo({ register() {} })
    await new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel()
      port1.onmessage = resolve
      port2.postMessage(0)
    })
    Object.assign(listLimit, { limits: undefined, list: undefined, decorate: undefined })
    browserHost.context = undefined
  })
}
