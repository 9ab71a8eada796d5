import * as react from '@toolmount/react'
import * as vue from '@toolmount/vue'
import { createElement } from 'react'
import { renderToString } from 'react-dom/server'
import { expect, test } from 'vitest'
import { createSSRApp } from 'vue'
import { renderToString as renderVue } from 'vue/server-renderer'

test('on a server the token does nothing, and WebMCP is off', () => {
  react.installOriginTrial('token')
  expect(react.diagnoseWebMCP()).toMatchObject({
    available: false,
    problems: [{ cause: 'no_support' }],
  })
})

test('on a server no tools are available', async () => {
  const Count = () => react.useAvailableTools().length
  expect(renderToString(createElement(Count))).toBe('0')
  function setup() {
    const tools = vue.useAvailableTools()
    return () => String(tools.value.length)
  }
  expect(await renderVue(createSSRApp({ setup }))).toBe('0')
})
