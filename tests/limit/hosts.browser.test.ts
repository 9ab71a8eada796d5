import { limitToolList } from '@toolmount/core'
import { describe, expect, test } from 'vitest'
import { gated } from '../commit/support.js'
import { installHost, polyfills } from '../hosts/installHost.js'
import { chrome146, chrome150, provideContextOnly } from '../hosts/standIns.js'
import { call, expectTools } from '../support/agent.js'
import { pendingSuite } from './pending.suite.js'
import { endLimitAfterEach, FIXED, named, published, register, run } from './support.js'

endLimitAfterEach()

describe.each([
  ...polyfills.map(([name, install]) => [`${name} @full`, install]),
  ['only provideContext @full', () => installHost(provideContextOnly())],
  ['Chrome 146 @full', () => installHost(chrome146())],
  ['Chrome 150 to 152', () => installHost(chrome150())],
])('%s', (_, install) => {
  pendingSuite(install)

  test('the switch to the fixed tools fails no running call', async () => {
    limitToolList({ changes: 1 })
    await install()
    const execute = gated()
    register(named('slow', { execute }))
    const result = call('slow')
    const running = await execute.next()
    register(named('next'))
    await published()
    running.resolve({ done: true })
    expect(await result).toEqual({ done: true })
    await expectTools(...FIXED)
    expect(await run('draft', 'next')).toMatchObject({ result: 'next' })
  })

  test('a tool that leaves during its call is not listed', async () => {
    limitToolList({ changes: 0 })
    await install()
    const execute = gated()
    const remove = register(named('slow', { effect: 'read', execute }))
    const result = run('read', 'slow')
    const running = await execute.next()
    remove()
    expect((await call('list_page_tools')).tools).toEqual([])
    running.resolve('late')
    expect(await result).toMatchObject({ result: 'late' })
  })
})

test('the fixed tools move to a host that replaces another', async () => {
  limitToolList({ changes: 1 })
  const first = installHost(chrome150())
  register(named('a'))
  await expectTools('a')
  register(named('b'))
  await expectTools(...FIXED)

  installHost(chrome150())
  register(named('c'))
  await expectTools(...FIXED)
  expect(await run('draft', 'a')).toMatchObject({ result: 'a' })
  expect(first.agent.tools.size).toBe(0)
})
