import * as react from '@toolmount/react'
import * as vue from '@toolmount/vue'
import { createElement } from 'react'
import * as reactServer from 'react-dom/server'
import { describe, expect, test } from 'vitest'
import { createSSRApp, h } from 'vue'
import * as vueServer from 'vue/server-renderer'

const book = { name: 'book', description: 'Books.', autoSubmit: true }

function renderReact(options, scope, provider) {
  const Form = () => createElement('form', react.useToolForm({ ...book, ...options }).props)
  const page = createElement(react.ToolScope, scope, createElement(Form))
  return reactServer.renderToString(createElement(react.ToolProvider, provider, page))
}

function renderVue(options, scope = {}, provider = {}) {
  function setup() {
    vue.useToolScope(scope)
    const form = vue.useToolForm({ ...book, ...options })
    return () => h('form', form.props)
  }
  return vueServer.renderToString(createSSRApp({ setup }).use(vue.toolmount(provider)))
}

describe.each([
  ['React', renderReact],
  ['Vue', renderVue],
])('%s on a server', (_, render) => {
  test('the default mode renders a plain form', async () => {
    expect(await render({})).toBe('<form></form>')
  })

  test('a declarative form has its attributes, unless it may be closed', async () => {
    const declarative = true
    expect(await render({ declarative })).toMatch(
      /^<form toolname="book" tooldescription="Books." toolautosubmit(="")?>/,
    )
    expect(await render({ declarative, route: '/a' })).toBe('<form></form>')
    expect(await render({ declarative }, { enabled: false })).toBe('<form></form>')
    expect(await render({ declarative }, {}, { agents: false })).toBe('<form></form>')
  })
})
