// One form, written once with `h`, rendered by each binding.
import * as react from '@toolmount/react'
import * as vue from '@toolmount/vue'
import { createElement, Fragment, StrictMode, useState } from 'react'
import { flushSync } from 'react-dom'
import { createRoot } from 'react-dom/client'
import { describe, onTestFinished } from 'vitest'
import { createApp, h, nextTick, shallowRef } from 'vue'
import { bindingsUnderTest } from '../support/bindingsUnderTest.js'

export function createContainer() {
  const container = document.body.appendChild(document.createElement('div'))
  onTestFinished(() => container.remove())
  return container
}

export function mountReact(element) {
  const root = createRoot(createContainer())
  flushSync(() => root.render(element))
  onTestFinished(() => root.unmount())
  return root
}

export function mountVue(component, install) {
  const app = createApp(component)
  install?.(app)
  app.mount(createContainer())
  onTestFinished(() => app.unmount())
}

const shown = (type, value) => (type === 'checkbox' ? { checked: !!value } : { value: value ?? '' })

const renderReact = (Wrapper) => (options, view, initial) => {
  const app = { state: initial }
  function Form({ state }) {
    const form = react.useToolForm(options(state))
    const bind = (name, type) => ({
      name,
      type,
      ...shown(type, state[name]),
      onChange: ({ target }) =>
        app.update({ [name]: type === 'checkbox' ? target.checked : target.value }),
    })
    const html = (tag, props, markup) =>
      createElement(tag, { ...props, dangerouslySetInnerHTML: { __html: markup } })
    return view({ h: createElement, html, form, state, bind })
  }
  function App() {
    const [state, setState] = useState(initial)
    app.state = state
    app.update = (patch) => setState((old) => ({ ...old, ...patch }))
    return createElement(react.ToolScope, state.scope, createElement(Form, { state }))
  }
  mountReact(createElement(Wrapper, null, createElement(App)))
  app.set = async (patch) => flushSync(() => app.update(patch))
  return app
}

function renderVue(options, view, initial) {
  const state = shallowRef(initial)
  const app = {
    get state() {
      return state.value
    },
    update: (patch) => void (state.value = { ...state.value, ...patch }),
    set: (patch) => app.update(patch) ?? nextTick(),
  }
  const bind = (name, type) => ({
    name,
    type,
    ...shown(type, state.value[name]),
    onInput: ({ target }) =>
      app.update({ [name]: type === 'checkbox' ? target.checked : target.value }),
  })
  const html = (tag, props, innerHTML) => h(tag, { ...props, innerHTML })
  mountVue({
    setup() {
      vue.useToolScope(() => state.value.scope ?? {})
      const form = vue.useToolForm(() => options(state.value))
      const element = (tag, props, ...children) => h(tag, props, children.flat())
      return () => view({ h: element, html, form, state: state.value, bind })
    },
  })
  return app
}

const bindings = {
  React: renderReact(Fragment),
  'React in StrictMode': renderReact(StrictMode),
  Vue: renderVue,
}

/**
 * Runs a suite once for each binding. `mount(options, view, state)` declares the form "book".
 * `options` may be a function of the state. `view` is the form's markup, or a function of
 * `{ h, html, form, state, bind }`, where `bind(name)` gives the props of a controlled input.
 */
export function eachFormBinding(suite) {
  describe.each(bindingsUnderTest(bindings))('%s', (_, render) => {
    suite((options, view, state = {}) =>
      render(
        (now) => ({
          name: 'book',
          description: 'Books a table.',
          ...(typeof options === 'function' ? options(now) : options),
        }),
        typeof view === 'string' ? ({ html, form }) => html('form', form.props, view) : view,
        state,
      ),
    )
  })
}

export const theForm = () => document.querySelector('form')
export const control = (name) => document.querySelector(`[name="${name}"]`)
export const theButton = () => document.querySelector('button')
export const isActive = () => !!document.querySelector('form[data-tool-active]')
