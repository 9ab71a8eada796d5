/**
 * Lays an invisible cover over the page until `signal` aborts. It takes the presses that would go
 * to a frame, where no listener of ours runs, and it makes Playwright wait before it clicks.
 */
function coverPage(signal: AbortSignal): void {
  const cover = document.createElement('div')
  cover.popover = 'manual'
  // A modal library may have turned pointer events off for the whole body.
  cover.style.cssText = 'all:initial;position:fixed;inset:0;pointer-events:auto'

  // In a shadow root, so that the page's styles for popovers and backdrops cannot show it.
  const host = document.createElement('toolmount-cover')
  host.style.cssText = 'display:contents!important'
  host.attachShadow({ mode: 'open' }).append(cover)

  // All that is outside a modal dialog is inert, and one may open or close at any time.
  function stayOnTop(): void {
    if (signal.aborted) return
    const parent = findModal(document) ?? document.documentElement
    if (host.parentNode !== parent) {
      parent.append(host)
      cover.showPopover?.()
    }
    requestAnimationFrame(stayOnTop)
  }

  signal.addEventListener('abort', () => host.remove())
  stayOnTop()
}

/** Of several modal dialogs, the uppermost has the focus. */
function findModal(root: Document | ShadowRoot): Element | null {
  const focused = root.activeElement
  const inner = focused?.shadowRoot && findModal(focused.shadowRoot)
  return inner ?? focused?.closest('dialog:modal') ?? root.querySelector('dialog:modal')
}

/** A press this soon after a confirmation opens was meant for whatever it now covers. */
export const OPENING_MS = 400

/** A press this soon after a confirmation closes was meant for the confirmation. */
const GUARD_MS = 400

const pointerEventTypes =
  `pointerdown pointerup pointercancel mousedown mouseup click auxclick dblclick contextmenu
  touchstart touchend`.split(/\s+/)

/**
 * Call it when a confirmation has closed. For a moment, the person's clicks, taps, Enter and Space
 * do not reach the page. Their typing does, and so do the events that scripts dispatch.
 */
export function guardPage(): void {
  const guard = new AbortController()
  const options = { capture: true, signal: guard.signal }
  // Not `setTimeout`: a test's fake timers could leave the page covered for good.
  const timeout = AbortSignal.timeout(GUARD_MS)
  let isPointerDown = false

  // A press that began in time is kept from the page to its end.
  function endIfOver(): void {
    if (timeout.aborted && !isPointerDown) guard.abort()
  }

  function onPointerEvent(event: Event): void {
    if (!event.isTrusted) return
    const { type } = event
    // A finger that has just come down may be about to scroll.
    if (type === 'pointerdown' || type === 'touchstart') event.stopImmediatePropagation()
    else swallow(event)

    if (type.startsWith('pointer')) {
      isPointerDown = type === 'pointerdown'
      // The click follows the release in the same task.
      setTimeout(endIfOver)
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!event.isTrusted || !isPress(event)) return
    swallow(event)
    swallowUntilReleased()
  }

  // The key that closed the confirmation may still be down.
  swallowUntilReleased()
  for (const type of pointerEventTypes) addEventListener(type, onPointerEvent, options)
  addEventListener('keydown', onKeyDown, options)
  timeout.addEventListener('abort', endIfOver)
  coverPage(guard.signal)
}

function isPress(event: KeyboardEvent): boolean {
  const isInTextField = (event.composedPath()[0] as Element).matches(':read-write')
  return event.key === 'Enter' || (event.key === ' ' && !isInTextField)
}

function swallow(event: Event): void {
  event.stopImmediatePropagation()
  if (event.cancelable) event.preventDefault()
}

/** Keeps the repeats and the release of a key that is down now from the page. */
function swallowUntilReleased(): void {
  addEventListener('keydown', onHeldKey, true)
  addEventListener('keyup', onHeldKey, true)
}

function onHeldKey(event: KeyboardEvent): void {
  if (!event.isTrusted) return
  if (event.repeat || event.type === 'keyup') swallow(event)
  if (event.repeat) return
  removeEventListener('keydown', onHeldKey, true)
  removeEventListener('keyup', onHeldKey, true)
}
