import type { CallState } from '@toolmount/core/internal'

/** The uppermost modal dialog has the focus. */
function findModal(root: Document | ShadowRoot = document): Element | null | undefined {
  const focused = root.activeElement
  return (focused?.shadowRoot && findModal(focused.shadowRoot)) ?? focused?.closest('dialog:modal')
}

/** A modal confirmation makes the panel inert, so this puts the call's Cancel button inside it. */
export class CancelOffer {
  private readonly host = document.createElement('toolmount-devtools-cancel')
  private readonly button = document.createElement('button')
  private frame = 0

  constructor(sheet: CSSStyleSheet) {
    const root = this.host.attachShadow({ mode: 'open' })
    root.adoptedStyleSheets = [sheet]
    root.append(this.button)
    Object.assign(this.button, { id: 'offer', type: 'button', popover: 'manual' })
  }

  /** Offers to cancel `call`, or with none takes the offer away. */
  follow(call?: CallState): void {
    cancelAnimationFrame(this.frame)
    // jsdom has no top layer.
    if (!call || !this.button.showPopover) return this.host.remove()
    this.button.textContent = `Cancel the call to ${call.tool}`
    this.button.onclick = call.cancel
    if (this.host.isConnected) return
    const modal = findModal()
    if (modal) this.enter(modal)
    // The dialog's code may still be loading.
    else this.frame = requestAnimationFrame(() => this.follow(call))
  }

  private enter(modal: Element): void {
    const { host: owner } = modal.getRootNode() as Partial<ShadowRoot>
    // The built-in dialog stops the events of its own elements, but not those of a slotted one.
    if (owner?.localName === 'toolmount-confirm') {
      modal.append(document.createElement('slot'))
      owner.append(this.host)
    } else modal.append(this.host)
    this.button.showPopover()
  }
}
