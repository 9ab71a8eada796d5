// The least of a browser that the core needs.
import { JSDOM } from 'jsdom'
import { setMaxListeners } from 'node:events'
import { vi } from 'vitest'
import { timeGlobals } from './time.js'

const { Event, EventTarget } = globalThis
const navigation = Object.assign(new EventTarget(), { currentEntry: { key: 'first' } })
/** Node has these classes too, but jsdom's elements take only its own. */
const IN_BOTH = /^(Event|CustomEvent|File|FormData)$/
const style = { display: 'block', visibility: 'visible', opacity: '1' }

/** The last handle for each name. Like a real agent's, it outlives its tool. */
export const handles = new Map()

/** Node would not remove a listener whose `capture` is given as a bare `true`. */
class Window extends EventTarget {
  removeEventListener(type, listener, options) {
    super.removeEventListener(type, listener, options === true ? { capture: true } : options)
  }
}

class MutationObserver {
  observe() {}
  disconnect() {}
}

export function stubPage() {
  const dom = new JSDOM('', { pretendToBeVisual: true }).window
  const { document } = dom
  document.modelContext = { registerTool: async (tool) => void handles.set(tool.name, tool) }
  const classes = Object.getOwnPropertyNames(dom)
    .filter((name) => /^[A-Z]/.test(name) && (!(name in globalThis) || IN_BOTH.test(name)))
    .map((name) => [name, dom[name]])
  const globals = {
    ...Object.fromEntries(classes),
    document,
    window: Object.assign(new Window(), { navigation }),
    location: { href: '/', pathname: '/', search: '', hash: '' },
    history: {},
    getComputedStyle: () => style,
    getSelection: () => null,
    ...timeGlobals,
    MutationObserver,
  }
  // Each call listens to the window, and Node would take a dozen at once for a leak.
  setMaxListeners(0, globals.window)
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value)
}

/** Changes the given parts of the URL. */
export function goTo(parts, { replace = false } = {}) {
  if (!replace) navigation.currentEntry = { key: {} }
  const { pathname, search, hash } = Object.assign(location, parts)
  location.href = pathname + search + hash
  navigation.dispatchEvent(new Event('currententrychange'))
}

export const press = () => window.dispatchEvent(new Event('pointerdown'))

export const pressKey = () => window.dispatchEvent(new Event('keydown'))

export const hidePage = () => window.dispatchEvent(new Event('pagehide'))

export function createStorage() {
  const items = new Map()
  return {
    getItem: (name) => items.get(name) ?? null,
    setItem: (name, text) => items.set(name, text),
    removeItem: (name) => items.delete(name),
  }
}
