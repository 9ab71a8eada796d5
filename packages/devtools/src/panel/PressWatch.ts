/** On a touch screen the click comes some time after the finger has lifted. */
const CLICK_WAIT_MS = 300

/**
 * Tells whether the person is between a press inside `root` and its click. If the pressed element
 * moved or left in that time, the click would be lost or land on another.
 */
export class PressWatch {
  isPressed = false
  private readonly onEnd: () => void
  private readonly listening = new AbortController()
  private timer?: ReturnType<typeof setTimeout>

  constructor(root: ShadowRoot, onEnd: () => void) {
    this.onEnd = onEnd
    const options = { capture: true, signal: this.listening.signal }
    root.addEventListener('pointerdown', this.start, options)
    root.addEventListener('click', this.end, options)
    for (const type of ['pointerup', 'pointercancel', 'contextmenu', 'dragstart']) {
      window.addEventListener(type, this.endSoon, options)
    }
  }

  stop(): void {
    this.listening.abort()
    clearTimeout(this.timer)
  }

  private readonly start = ({ target }: Event): void => {
    // Its list opens on the press, and swallows the release.
    if (target instanceof HTMLSelectElement) return
    clearTimeout(this.timer)
    this.isPressed = true
  }

  private readonly endSoon = (): void => {
    clearTimeout(this.timer)
    if (this.isPressed) this.timer = setTimeout(this.end, CLICK_WAIT_MS)
  }

  private readonly end = (): void => {
    clearTimeout(this.timer)
    this.isPressed = false
    this.onEnd()
  }
}
