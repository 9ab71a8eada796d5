const eventTypes =
  `pointerdown pointerup mousedown mouseup click auxclick dblclick contextmenu wheel
  touchstart touchmove touchend focus blur focusin focusout keydown keypress keyup`.split(/\s+/)

/**
 * Gives the events of `host` to `handle` and keeps them from the page, where another library's
 * modal would take them for a click outside, lost focus or its own Escape. Such libraries listen
 * on the document, some while capturing, so only the window comes early enough.
 * Returns a function that ends the isolation.
 */
export function isolateEvents(host: Element, handle: (event: Event) => void): () => void {
  const isolation = new AbortController()

  const intercept = (event: Event) => {
    if (event.target !== host && (event as FocusEvent).relatedTarget !== host) return
    event.stopImmediatePropagation()
    handle(event)
  }
  for (const type of eventTypes) {
    addEventListener(type, intercept, { capture: true, signal: isolation.signal })
  }

  return () => isolation.abort()
}
