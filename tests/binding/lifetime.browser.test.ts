import { lifetimeSuite } from '../behaviour/lifetime.suite.js'
import './elements.js'

/** Makes `parent` hold the elements for `nodes`. One that is kept but not shown is only detached. */
function patch(parent, nodes) {
  const previous = parent.byKey ?? new Map()
  parent.byKey = new Map()
  for (const { kind, key, options, shown = true, children, probe } of nodes.filter(Boolean)) {
    const id = `${kind} ${key}`
    const element = previous.get(id) ?? document.createElement(`tool-${kind}`)
    previous.delete(id)
    parent.byKey.set(id, element)
    element.options = options
    if (!shown) element.remove()
    else if (!element.parentNode) parent.append(element)
    if (children) patch(element, children)
    if (probe) {
      Object.defineProperty(probe, 'current', { configurable: true, get: () => element.status })
    }
  }
  previous.forEach((element) => element.remove())
}

function renderElements(view, { state = {}, provider } = {}) {
  const root = document.body.appendChild(document.createElement('div'))
  async function set(change) {
    state = { ...state, ...change }
    const children = view(state)
    patch(root, provider ? [{ kind: 'provider', options: provider(state), children }] : children)
  }
  void set({})
  return { set, unmount: () => root.remove() }
}

lifetimeSuite({ bindings: { 'custom elements': renderElements } })
