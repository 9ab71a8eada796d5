import { expect, test } from 'vitest'
import { expectLog, expectTools, spyOnHost } from '../support/agent.js'
import { eachBinding } from '../support/bindings.js'
import { scope, status, tool } from '../support/tree.js'

const named = (name, exposedTo?) => tool({ name, description: 'A tool.', exposedTo, execute() {} })
const [A, B] = ['https://a.example', 'https://b.example']

function watchExposure() {
  const { mock } = spyOnHost()
  return () => mock.calls.map(([{ name }, { exposedTo }]) => [name, exposedTo])
}

eachBinding((mount) => {
  test("a tool's own list wins, then the nearest scope's", async () => {
    const exposure = watchExposure()
    mount(() => [
      named('outside'),
      scope({ exposedTo: [A] }, [
        named('own', [B]),
        named('private', []),
        scope({}, [named('inherits')], 'plain'),
        scope({ exposedTo: [B] }, [named('nearest')], 'inner'),
      ]),
    ])
    await expectTools('outside', 'own', 'private', 'inherits', 'nearest')
    expect(Object.fromEntries(exposure())).toEqual({
      outside: undefined,
      own: [B],
      private: [],
      inherits: [A],
      nearest: [B],
    })
  })

  test('a changed list registers again, and an equal one does not', async () => {
    const exposure = watchExposure()
    const app = mount(({ origin = A }) => [scope({ exposedTo: [origin] }, [named('a')])])
    await expectTools('a')
    await app.set({ origin: A })
    await app.set({ origin: B })
    await expect.poll(exposure).toEqual([
      ['a', [A]],
      ['a', [B]],
    ])
  })

  test('every form of secure origin is accepted', async () => {
    const probe = {}
    const loopback = ['localhost:3000', 'app.localhost', '127.0.0.1:8080', '[::1]:8080']
    const origins = [`${A}:8443`, ...loopback.map((host) => `http://${host}`)]
    mount(() => [named('a', origins), status('a', probe)])
    await expect.poll(() => probe.current.registered).toBe(true)
  })

  test.each([
    '*',
    'null',
    '',
    'a.example',
    'https://*.example',
    'http://a.example',
    'http://localhost.example',
    'https://a.example/path',
    'https://user@a.example',
  ])('"%s" is an error on a tool and on a scope, and the host never sees it', async (origin) => {
    expectLog('error')
    const exposure = watchExposure()
    const probes = [{}, {}]
    mount(() => [
      named('own', [A, origin]),
      scope({ exposedTo: [origin] }, [named('inherits')]),
      named('sound'),
      status('own', probes[0]),
      status('inherits', probes[1]),
    ])
    await expectTools('sound')
    for (const probe of probes) {
      await expect.poll(() => probe.current.error?.message).toContain(`not "${origin}"`)
    }
    expect(exposure()).toEqual([['sound', undefined]])
  })
})
