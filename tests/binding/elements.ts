// A small binding for custom elements, made from `@toolmount/core/binding` alone.
import {
  createProvider,
  createScope,
  createTool,
  createToolList,
  statusStore,
} from '@toolmount/core/binding'

const scopeAbove = (element) => element.parentElement?.closest('tool-scope, tool-provider')?.scope

/** An element that drives one core object: it is made on first connection, and shown while connected. */
const driving = (create) =>
  class extends HTMLElement {
    #options
    instance

    set options(options) {
      this.#options = options
      this.instance?.update(options)
    }

    get scope() {
      return this.instance.scope
    }

    connectedCallback() {
      this.instance ??= create(scopeAbove(this), this.#options)
      this.instance.update(this.#options)
      this.instance.mount?.()
    }

    disconnectedCallback() {
      this.instance.unmount?.()
    }
  }

function createScopeInstance(parent, options) {
  const scope = createScope(parent, options)
  return { scope, update: (latest) => scope.update(latest) }
}

/** Keeps `status` current while it is connected. */
class StatusElement extends HTMLElement {
  connectedCallback() {
    const store = statusStore(this.options)
    const read = () => (this.status = store.getSnapshot())
    this.unsubscribe = store.subscribe(read)
    read()
  }

  disconnectedCallback() {
    this.unsubscribe()
  }
}

const elements = {
  'tool-provider': driving(createProvider),
  'tool-scope': driving(createScopeInstance),
  'tool-tool': driving((scope) => createTool({ scope })),
  'tool-tools': driving((scope) => createToolList({ scope })),
  'tool-status': StatusElement,
}

for (const [name, element] of Object.entries(elements)) customElements.define(name, element)
