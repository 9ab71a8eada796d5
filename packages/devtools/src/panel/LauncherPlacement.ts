const CONTROLS = `a[href], button, input, select, textarea, output, summary, label, [contenteditable],
  [role=button], [role=link], [role=checkbox], [role=radio], [role=switch], [role=tab],
  [role=menuitem], [role=option], [role=combobox], [role=slider]`

const SETTLE_MS = 150
/** How far the button rises from one place that it tries to the next. */
const STEP_PX = 24
const PROBE_GAP_PX = 12

/** The page's control that a press at this point would reach if the inspector were not there. */
function controlAt(x: number, y: number, root: Document | ShadowRoot = document): Element | null {
  const top = root
    .elementsFromPoint(x, y)
    .find((each) => each.getRootNode() === root && each.localName !== 'toolmount-devtools')
  if (!top) return null
  return (top.shadowRoot && controlAt(x, y, top.shadowRoot)) || top.closest(CONTROLS)
}

/** Points from just inside one edge to just inside the other. */
function probes(start: number, length: number): number[] {
  const gaps = Math.ceil(length / PROBE_GAP_PX)
  return Array.from({ length: gaps + 1 }, (_, n) => start + 1 + (n * (length - 2)) / gaps)
}

/** How much of the page's controls lies in an area. A small control counts for more. */
function harmOf(left: number, top: number, { width, height }: DOMRect): number {
  let harm = 0
  for (const x of probes(left, width)) {
    for (const y of probes(top, height)) {
      const control = controlAt(x, y)?.getBoundingClientRect()
      if (control) harm += 1 / (control.width * control.height || 1)
    }
  }
  return harm
}

/** Keeps the closed inspector's button off the page's controls, by lifting it along the edge. */
export class LauncherPlacement {
  private readonly isPressed: () => boolean
  private readonly observer = new MutationObserver(() => this.placeSoon())
  private launcher?: HTMLElement
  private listening?: AbortController
  private timer?: ReturnType<typeof setTimeout>
  private lift = 0

  constructor(isPressed: () => boolean) {
    this.isPressed = isPressed
  }

  /** Follows the page for as long as there is a `launcher`. */
  follow(launcher: HTMLElement | null): void {
    if (launcher === this.launcher) return
    this.stop()
    // jsdom has no layout.
    if (!launcher || !document.elementsFromPoint) return
    this.launcher = launcher
    this.listening = new AbortController()
    const options = { capture: true, passive: true, signal: this.listening.signal }
    for (const type of ['scroll', 'resize', 'load', 'transitionend', 'animationend']) {
      window.addEventListener(type, this.placeWhenStill, options)
    }
    this.observer.observe(document, { subtree: true, childList: true, attributes: true })
    this.placeSoon()
  }

  stop(): void {
    this.observer.disconnect()
    this.listening?.abort()
    clearTimeout(this.timer)
    this.launcher = this.timer = undefined
    this.lift = 0
  }

  private placeSoon(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined
      if (this.isPressed()) this.placeSoon()
      else this.place(this.launcher!)
    }, SETTLE_MS)
  }

  /** A button that hopped about during a scroll would be hard to hit. */
  private readonly placeWhenStill = (): void => {
    clearTimeout(this.timer)
    this.timer = undefined
    this.placeSoon()
  }

  /** Takes the lowest free place in the lower half of the screen, or else the least harmful. */
  private place(launcher: HTMLElement): void {
    const box = launcher.getBoundingClientRect()
    if (!box.width) return
    let best = { lift: 0, harm: Infinity }
    for (let lift = 0; best.harm > 0 && lift < innerHeight / 2; lift += STEP_PX) {
      const harm = harmOf(box.left, box.top + this.lift - lift, box)
      if (harm < best.harm) best = { lift, harm }
    }
    this.lift = best.lift
    // Not `translate`, which is the app's to set.
    launcher.style.transform = `translateY(${-best.lift}px)`
  }
}
