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
  let lastKeyDown: string | undefined

  const intercept = (event: Event) => {
    if (event.target !== host && (event as FocusEvent).relatedTarget !== host) return
    event.stopImmediatePropagation()
    if (event instanceof KeyboardEvent) lastKeyDown = event.type === 'keyup' ? undefined : event.key
    handle(event)
  }
  for (const type of eventTypes) {
    addEventListener(type, intercept, { capture: true, signal: isolation.signal })
  }

  return () => {
    isolation.abort()
    if (lastKeyDown) swallowUntilReleased(lastKeyDown)
  }
}

/** The key that closed the dialog is still down: its repeats and release are not for the page. */
function swallowUntilReleased(key: string) {
  const held = new AbortController()
  const swallow = (event: KeyboardEvent) => {
    const isSamePress = event.key === key && (event.repeat || event.type === 'keyup')
    if (isSamePress) {
      event.stopImmediatePropagation()
      event.preventDefault()
    }
    if (!isSamePress || event.type === 'keyup') held.abort()
  }
  for (const type of ['keydown', 'keyup'] as const) {
    addEventListener(type, swallow, { capture: true, signal: held.signal })
  }
}
