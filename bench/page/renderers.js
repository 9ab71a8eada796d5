// Each gives a function that shows one component for each name. The components call `use(name)`.
import { createElement } from 'react'
import { flushSync } from 'react-dom'
import { createRoot } from 'react-dom/client'
import { createApp, h, nextTick, shallowRef } from 'vue'

export function react(use) {
  const root = createRoot(document.createElement('div'))
  function Item({ name }) {
    use(name)
    return null
  }
  const item = (name) => createElement(Item, { key: name, name })
  return async (names) => flushSync(() => root.render(names.map(item)))
}

export function vue(use) {
  const shown = shallowRef({ names: [] })
  const Item = {
    props: ['name', 'shown'],
    setup({ name }) {
      use(name)
      return () => null
    },
  }
  const item = (name) => h(Item, { key: name, name, shown: shown.value })
  createApp(() => shown.value.names.map(item)).mount(document.createElement('div'))
  return (names) => {
    shown.value = { names }
    return nextTick()
  }
}
