/** Brings an element on screen without taking the focus from where the person is typing. */
export function reveal(element: Element | null) {
  element?.scrollIntoView({ block: 'nearest' })
}
