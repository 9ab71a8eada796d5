import * as inReact from '@toolmount/react'
import * as inVue from '@toolmount/vue'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { createElement } from 'react'
import { renderToString as renderReact } from 'react-dom/server'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { createSSRApp, h, toValue } from 'vue'
import { renderToString as renderVue } from 'vue/server-renderer'
import { names } from '../../packages/core/src/declare/names.js'
import { runtime } from '../../packages/core/src/runtime/runtime.js'

const { reconciler, hosts, events: journal } = runtime

setFlagsFromString('--expose-gc')
const collectGarbage = runInNewContext('gc')

/** Calls every hook of a binding with options that hold on to `user`, and says what they gave. */
function useEverything(binding, user) {
  const tool = (name) => ({ name, description: user.name, execute: () => user })
  const inputSchema = () => expect.unreachable('A schema was built on the server.')
  binding.useTool({ ...tool('one'), route: '/tickets/:id', inputSchema })
  binding.useTools([tool('two')])
  binding.useToolContext({ name: 'user', description: 'Who is signed in.', value: user })
  binding.useToolForm({ name: 'form', description: user.name, onSubmit: () => user })
  binding.usePageAgent().subscribe(() => user)
  binding.useToolRegistry().register(tool('outside'))
  const draft = binding.useDraft({
    schema: { type: 'object' },
    prepare: { name: 'prepare', description: user.name },
    commit: { ...tool('commit'), confirm: () => user.name },
  })
  const status = binding.useToolStatus('one')
  const counts = [binding.useToolActivity(), binding.useAvailableTools()].map(
    (list) => toValue(list).length,
  )
  return [user.name, draft.values, toValue(status.supported), toValue(status.registered), ...counts]
    .map(String)
    .join(' ')
}

const renderers = {
  React(user) {
    const { ToolProvider, ToolScope } = inReact
    const Page = () => createElement('p', null, useEverything(inReact, user))
    const scope = createElement(ToolScope, { resetKey: user.name }, createElement(Page))
    return renderReact(createElement(ToolProvider, { location: '/tickets/1' }, scope))
  },
  Vue(user) {
    const Page = {
      setup() {
        const text = useEverything(inVue, user)
        return () => h('p', text)
      },
    }
    const app = createSSRApp(() => h(inVue.ToolScope, { resetKey: user.name }, () => h(Page)))
    return renderVue(app.use(inVue.toolmount({ location: () => `/tickets/${user.name}` })))
  },
}

describe.each(Object.entries(renderers))('%s on a server', (_, render) => {
  test('registers, builds, schedules and logs nothing', async () => {
    const spies = [
      vi.spyOn(console, 'error'),
      vi.spyOn(console, 'warn'),
      vi.spyOn(globalThis, 'setTimeout'),
    ]
    const onEvent = vi.fn()
    onTestFinished(journal.subscribe(onEvent))

    expect(await render({ name: 'Ada' })).toContain('<p>Ada undefined false false 0 0</p>')
    await new Promise(setImmediate)

    const named = ['one', 'two', 'outside', 'form', 'prepare', 'get_page_context'].filter(names.get)
    expect([reconciler.sources.size, named.length, hosts.size]).toEqual([0, 0, 0])
    for (const spy of [...spies, onEvent]) expect(spy).not.toHaveBeenCalled()
  })

  test('keeps nothing of a request', async () => {
    const user = new WeakRef({ name: 'Ada' })
    await render(user.deref())
    // The frameworks themselves hold on to their latest render.
    expect(await render({ name: 'Grace' })).not.toContain('Ada')
    await new Promise(setImmediate)
    collectGarbage()
    expect(user.deref()).toBeUndefined()
  })
})
