import { beforeEach, describe, expect, test } from 'vitest'
import { expectLog, expectTools } from '../support/agent.js'
import { eachBinding } from '../support/bindings.js'
import { available, tool } from '../support/tree.js'
import { availableToolsSuite, waitForListed } from './availableTools.suite.js'
import { installHost, installPolyfill, polyfills } from './installHost.js'
import { chrome150, registerOnly } from './standIns.js'

const ping = tool({ name: 'ping', description: 'Answers.', execute() {} })

eachBinding((mount) => {
  describe.each([...polyfills, ['Chrome 150 to 152', () => installHost(chrome150())]])(
    '%s',
    (_, install) => {
      beforeEach(async () => void (await install()))
      availableToolsSuite(mount)
    },
  )

  test("the polyfill refuses fromOrigins, and the page's own tools stay", async () => {
    expectLog('warn')
    installPolyfill()
    const probe = {}
    mount(() => [ping, available({ fromOrigins: ['https://a.example'] }, probe)])
    expect(await waitForListed(probe, 'ping')).toMatchObject({ origin: location.origin })
  })

  test('the list is empty with no host, and on a host without getTools', async () => {
    const warnings = expectLog('warn')
    const probe = {}
    const app = mount(({ shown }) => [shown && ping, available(undefined, probe)])
    await app.set({})
    const empty = probe.current
    expect(empty).toEqual([])
    installHost(registerOnly())
    await app.set({ shown: true })
    await expectTools('ping')
    expect(probe.current).toBe(empty)
    expect(warnings).not.toHaveBeenCalled()
  })
})
