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
