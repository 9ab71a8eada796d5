/**
 * Lays an invisible cover over the page until `signal` aborts. It takes the presses that would go
 * to a frame, where no listener of ours runs, and it makes Playwright wait before it clicks.
 */
export function coverPage(signal: AbortSignal): void {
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
