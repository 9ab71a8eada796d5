import { expect, onTestFinished, test, vi } from 'vitest'
import * as z from 'zod'
import { expectLog } from '../support/agent.js'
import { eachBinding } from '../support/bindings.js'
import { available, tool } from '../support/tree.js'
import { availableToolsSuite, namesIn, waitForListed } from './availableTools.suite.js'

function registerOwn(name, options?) {
  const controller = new AbortController()
  onTestFinished(() => controller.abort())
  const own = { name, description: 'Not from Toolmount.', execute: () => 'plain', ...options }
  return document.modelContext.registerTool(own, { signal: controller.signal })
}

eachBinding((mount) => {
  availableToolsSuite(mount)

  function mountList(options?) {
    const probe = {}
    return { probe, app: mount(() => [available(options?.(), probe)]) }
  }

  test("other code's tool is listed, with a schema though it gave none", async () => {
    await registerOwn('theirs')
    const listed = await waitForListed(mountList().probe, 'theirs')
    expect(listed.inputSchema).toEqual({ type: 'object', properties: {} })
    expect(listed).toMatchObject({ annotations: {}, effect: 'draft', origin: location.origin })
    expect(await listed.call()).toBe('plain')
  })

  test("a signal rejects the call and aborts the handler's", async () => {
    let seen
    const probe = {}
    const execute = (_, { signal }) => new Promise(() => (seen = signal))
    const wait = tool({ name: 'wait', description: 'Waits.', inputSchema: z.object({}), execute })
    mount(() => [wait, available(undefined, probe)])
    const controller = new AbortController()
    const result = (await waitForListed(probe, 'wait')).call({}, { signal: controller.signal })
    await expect.poll(() => seen).toBeDefined()
    controller.abort()
    await expect(result).rejects.toMatchObject({ name: 'AbortError' })
    await expect.poll(() => seen.aborted).toBe(true)
  })

  test('a burst of changes is one more request, and the overtaken answer is never shown', async () => {
    await registerOwn('first')
    const { probe, app } = mountList()
    await waitForListed(probe, 'first')
    const answers = []
    vi.spyOn(document.modelContext, 'getTools').mockImplementation(
      () => new Promise((resolve) => answers.push(resolve)),
    )
    for (let n = 0; n < 50; n++) document.modelContext.dispatchEvent(new Event('toolchange'))
    expect(answers).toHaveLength(1)
    answers[0]([{ name: 'overtaken' }])
    await expect.poll(() => answers.length).toBe(2)
    await app.set({})
    expect(namesIn(probe)).toEqual(['first'])
    answers[1]([{ name: 'latest' }])
    await expect.poll(() => namesIn(probe)).toEqual(['latest'])
    expect(answers).toHaveLength(2)
  })

  test('neither an equal inline fromOrigins nor a change after unmount asks the host', async () => {
    await registerOwn('first')
    const { probe, app } = mountList(() => ({ fromOrigins: ['https://a.example'] }))
    await waitForListed(probe, 'first')
    const getTools = vi.spyOn(document.modelContext, 'getTools')
    for (let n = 0; n < 5; n++) await app.set({ n })
    app.unmount()
    await registerOwn('second')
    document.modelContext.dispatchEvent(new Event('toolchange'))
    expect(getTools).not.toHaveBeenCalled()
  })

  test("a bad origin is named in a warning, and the page's own tools stay", async () => {
    const warnings = expectLog('warn')
    const origin = `http://${crypto.randomUUID()}.example`
    await registerOwn('first')
    await waitForListed(mountList(() => ({ fromOrigins: [origin] })).probe, 'first')
    expect(warnings).toHaveBeenCalledExactlyOnceWith(expect.stringContaining(origin))
  })
})
