import type { ElementRef } from '../definition/tool.js'
import type { ScopeState } from '../runtime/types.js'
import { warnOnce } from '../shared/warnOnce.js'
import { parentOf } from './isDisplayed.js'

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
