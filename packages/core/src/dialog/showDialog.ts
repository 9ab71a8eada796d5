import type { ConfirmRequest } from '../definition/tool.js'
import { guardPage, OPENING_MS } from './guardPage.js'
import { renderDialog, type DialogOptions } from './renderDialog.js'

const eventTypes =
  `pointerdown pointerup mousedown mouseup click auxclick dblclick contextmenu wheel
  touchstart touchmove touchend focus blur focusin focusout keydown keypress keyup`.split(/\s+/)

/**
 * Gives the events of `host` to `handle` and keeps them from the page, where another library's
 * modal would take them for a click outside, lost focus or its own Escape. Such libraries listen
 * on the document, some while capturing, so only the window comes early enough.
 * Returns a function that ends the isolation.
 */
function isolateEvents(host: Element, handle: (event: Event) => void): () => void {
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

export type { DialogOptions }

/** Shows the built-in dialog. Resolves `true` only for a real press of its confirm button. */
export function showDialog(
  request: ConfirmRequest,
  { signal }: { signal: AbortSignal },
  options: DialogOptions = {},
): Promise<boolean> {
  return new Promise((resolve, reject) => {
    if (signal.aborted) return resolve(false)
    const { host, dialog, cancel, confirm } = renderDialog(request, options)
    dialog.toggleAttribute('data-opening', true)
    document.body.append(host)

    const endIsolation = isolateEvents(host, (event) => {
      if (!event.isTrusted) return
      if (event.type === 'keydown' && (event as KeyboardEvent).key === 'Escape') {
        // Left to the browser, the same press would go on to close a native dialog beneath.
        event.preventDefault()
        decline()
      } else if (event.type === 'click' && event.timeStamp >= readyAt) {
        const path = event.composedPath()
        if (path.includes(cancel)) decline()
        else if (path.includes(confirm)) answer(true)
      }
    })

    // Modal libraries hide everything but themselves from screen readers.
    const stayAnnounced = new MutationObserver(() => host.removeAttribute('aria-hidden'))
    stayAnnounced.observe(host, { attributeFilter: ['aria-hidden'] })

    // A page that swaps its body takes the dialog along, and nobody could answer.
    const noticeRemoval = new MutationObserver(() => {
      if (host.isConnected) return
      reject(new Error('The dialog was removed from the page.'))
      decline()
    })
    noticeRemoval.observe(document, { childList: true, subtree: true })

    const decline = () => answer(false)
    function answer(approved: boolean) {
      clearTimeout(opening)
      signal.removeEventListener('abort', decline)
      dialog.removeEventListener('close', decline)
      dialog.close() // Before removal, so that the browser returns focus.
      host.remove()
      stayAnnounced.disconnect()
      noticeRemoval.disconnect()
      endIsolation()
      resolve(approved)
      guardPage()
    }

    signal.addEventListener('abort', decline)
    dialog.addEventListener('close', decline)
    dialog.showModal()

    // Counted from here, since laying out long text takes time in which nothing can be read.
    const readyAt = performance.now() + OPENING_MS
    const opening = setTimeout(() => dialog.removeAttribute('data-opening'), OPENING_MS)
  })
}
