/** After these, an element may be displayed or hidden though the DOM is as it was. */
const EVENTS = ['transitionend', 'animationend', 'toggle', 'resize']

const MUTATIONS = { subtree: true, childList: true, attributes: true }

/** Tells when elements may have been displayed or hidden. With none, it observes nothing. */
export class DisplayObserver {
  readonly #onChange: () => void
  /** `null` stands for a ref whose element has yet to be rendered. */
  readonly #elements = new Set<Element | null>()
  #mutations?: MutationObserver
  /** It sees what a stylesheet alone hides, by a media query or `:checked`. jsdom has none. */
  #sizes?: ResizeObserver

  constructor(onChange: () => void) {
    this.#onChange = onChange
  }

  add(element: Element | null): void {
    if (this.#elements.has(element)) return
    if (!this.#elements.size) this.#start()
    this.#elements.add(element)
    if (!element) return
    this.#sizes?.observe(element)
    const root = Node.prototype.getRootNode.call(element)
    if (root instanceof ShadowRoot) this.#mutations?.observe(root, MUTATIONS)
  }

  /** Observes these and no others. */
  set(elements: ReadonlySet<Element | null>): void {
    elements.forEach((element) => this.add(element))
    for (const element of this.#elements) {
      if (elements.has(element)) continue
      this.#elements.delete(element)
      if (element) this.#sizes?.unobserve(element)
      if (!this.#elements.size) this.#stop()
    }
  }

  #start(): void {
    this.#mutations = new MutationObserver(this.#onChange)
    this.#mutations.observe(document, MUTATIONS)
    if (typeof ResizeObserver !== 'undefined') this.#sizes = new ResizeObserver(this.#onChange)
    for (const type of EVENTS) window.addEventListener(type, this.#onChange, true)
  }

  #stop(): void {
    this.#mutations?.disconnect()
    for (const type of EVENTS) window.removeEventListener(type, this.#onChange, true)
  }
}
