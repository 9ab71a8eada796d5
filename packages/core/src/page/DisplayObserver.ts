const MUTATIONS = { subtree: true, childList: true, attributes: true, characterData: true }

/** After these, a style can differ with no change to any node. */
const EVENTS = ['transitionend', 'transitioncancel', 'animationend', 'animationcancel', 'toggle']

/**
 * Tells when elements, or what they hold, may have changed, appeared or been hidden. The cause can
 * be a class far above them, or a media query. With no element, it observes nothing.
 */
export class DisplayObserver {
  readonly #onChange: () => void
  /** `null` stands for an element that has yet to be rendered. */
  readonly #elements = new Set<Element | null>()
  readonly #roots = new Set<Node>()
  #mutations?: MutationObserver
  #sizes?: ResizeObserver

  constructor(onChange: () => void) {
    this.#onChange = onChange
  }

  /** `root` is the document or shadow root that holds the element, or will. */
  add(element: Element | null, root = element && Node.prototype.getRootNode.call(element)): void {
    if (this.#elements.has(element)) return
    if (!this.#elements.size) this.#start()
    this.#elements.add(element)
    if (element) this.#sizes?.observe(element)
    if (root instanceof ShadowRoot) this.#observeRoot(root)
  }

  /** Observes these and no others. */
  set(elements: ReadonlySet<Element | null>): void {
    if (!elements.size) return this.disconnect()
    elements.forEach((element) => this.add(element))
    for (const element of this.#elements) {
      if (elements.has(element)) continue
      this.#elements.delete(element)
      if (element) this.#sizes?.unobserve(element)
    }
  }

  disconnect(): void {
    this.#mutations?.disconnect()
    this.#sizes?.disconnect()
    for (const root of this.#roots) {
      for (const type of EVENTS) root.removeEventListener(type, this.#onChange, true)
    }
    window.removeEventListener('resize', this.#onChange)
    this.#roots.clear()
    this.#elements.clear()
  }

  #start(): void {
    this.#mutations = new MutationObserver(this.#onChange)
    // jsdom has none.
    this.#sizes = globalThis.ResizeObserver && new ResizeObserver(this.#onChange)
    this.#observeRoot(document)
    window.addEventListener('resize', this.#onChange)
  }

  #observeRoot(root: Node): void {
    this.#roots.add(root)
    this.#mutations?.observe(root, MUTATIONS)
    for (const type of EVENTS) root.addEventListener(type, this.#onChange, true)
  }
}
