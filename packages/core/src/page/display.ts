// Whether an element is displayed, and when that may have changed.
import type { ElementRef } from '../definition/tool.js'
import type { ScopeState } from '../runtime/types.js'
import { warnOnce } from '../shared/warnOnce.js'

/** Read from the prototype, since a form's controls shadow its members by their names. */
export function parentOf(element: Element): Element | null {
  const parent: unknown =
    Reflect.get(Element.prototype, 'assignedSlot', element) ??
    Reflect.get(Element.prototype, 'parentNode', element)
  if (parent instanceof ShadowRoot) return parent.host
  return parent instanceof Element ? parent : null
}

function isRendered(element: Element): boolean {
  const { display } = getComputedStyle(element)
  const { checkVisibility } = Element.prototype as Partial<Element>
  // It is false for `display: contents`, and missing in jsdom and older browsers.
  if (checkVisibility && display !== 'contents') return checkVisibility.call(element)

  if (display === 'none') return false
  const parent = parentOf(element)
  if (!parent) return element === document.documentElement
  const isFoldedAway =
    parent instanceof HTMLDetailsElement && !parent.open && element.localName !== 'summary'
  return !isFoldedAway && isRendered(parent)
}

/**
 * False under `display: none`, `visibility: hidden`, or a closed `<details>` or `<dialog>`.
 * An element that is inert, transparent or scrolled out of view is still displayed.
 */
export const isDisplayed = (element: Element): boolean =>
  !/hidden|collapse/.test(getComputedStyle(element).visibility) && isRendered(element)

/** An element that must be displayed for a tool or a scope to be in sight. */
export interface Condition {
  element: Element | null
  /** It lies outside a modal scope, whose dialog may well make the page around it inert. */
  mayBeInert: boolean
}

/** By `nodeType`, since an element in a frame is no instance of this window's `Element`. */
const isElement = (value: unknown): value is Element =>
  (value as Node | null | undefined)?.nodeType === Node.ELEMENT_NODE

/** What Vue renders in the place of a component that shows nothing. */
const isPlaceholder = (value: unknown): boolean =>
  value instanceof Comment && !value.data.startsWith('teleport')

function elementOf(ref: ElementRef): Element | null {
  const target: unknown = isElement(ref) ? ref : ref?.current
  if (isElement(target)) return target
  if (process.env.NODE_ENV !== 'production' && target && !isPlaceholder(target)) {
    warnOnce(
      'An `element` holds no DOM element, so its tools are not listed. Put the ref on an element inside the component.',
    )
  }
  return null
}

/** The scope and those above it, innermost first. */
export const scopesFrom = (scope?: ScopeState): ScopeState[] =>
  scope ? [scope, ...scopesFrom(scope.parent)] : []

/** Those of `scope` and the scopes above it, after a tool's `own`. */
export function conditionsOf(scope: ScopeState, own?: ElementRef): Condition[] {
  const conditions = own === undefined ? [] : [{ element: elementOf(own), mayBeInert: false }]
  let mayBeInert = false
  for (const { options } of scopesFrom(scope)) {
    const { element, modal = false } = options
    if (element !== undefined) conditions.push({ element: elementOf(element), mayBeInert })
    mayBeInert ||= modal
  }
  return conditions
}

/** The element and those around it, innermost first. */
export function* ancestorsOf(element: Element | null): Generator<Element> {
  for (let each = element; each; each = parentOf(each)) yield each
}

/** The elements whose `inert` attribute reaches this one. */
export function* inertRootsOf(element: Element | null): Generator<Element> {
  for (const each of ancestorsOf(element)) {
    if (Element.prototype.hasAttribute.call(each, 'inert')) yield each
    // A modal <dialog> escapes the inertness of what is around it.
    if (each.localName === 'dialog' && each.matches(':modal')) return
  }
}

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
