import { h, render } from 'preact'
import type { Inspector } from '../Inspector.js'
import { Shell } from '../views/Shell.js'
import { CancelOffer } from './CancelOffer.js'
import { keepingFocus } from './keepingFocus.js'
import { LauncherPlacement } from './LauncherPlacement.js'
import { PressWatch } from './PressWatch.js'
import { pageStyles, styles } from './styles.js'

/** The page would take typing here for its shortcuts, and a click here for a click outside. */
const PRIVATE_EVENTS = ['keydown', 'keypress', 'keyup', 'pointerdown', 'mousedown', 'click']

/** A strict CSP allows a constructed sheet where it refuses a `<style>`. */
function sheetOf(css: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet()
  // Older versions of jsdom have none, and draw nothing anyway.
  sheet.replaceSync?.(css)
  return sheet
}

/** Draws `inspector` in a shadow root, until the returned function is called. */
export function createPanel(inspector: Inspector): () => void {
  const host = document.createElement('toolmount-devtools')
  const root = host.attachShadow({ mode: 'open' })
  const sheet = sheetOf(styles)
  root.adoptedStyleSheets = [sheet]
  for (const type of PRIVATE_EVENTS) host.addEventListener(type, (event) => event.stopPropagation())

  const room = sheetOf('')
  let roomStyles = ''
  function makeRoom(css: string): void {
    if (css === roomStyles) return
    room.replaceSync?.((roomStyles = css))
    const others = [...(document.adoptedStyleSheets ?? [])].filter((each) => each !== room)
    document.adoptedStyleSheets = css ? [...others, room] : others
  }

  let frame = 0
  let isOutdated = false
  const press = new PressWatch(root, () => isOutdated && drawSoon())
  const placement = new LauncherPlacement(() => press.isPressed)
  const offer = new CancelOffer(sheet)

  function draw(focusId?: string): void {
    const { open } = inspector.place
    makeRoom(open ? pageStyles(inspector.place) : '')
    isOutdated = false
    keepingFocus(root, focusId, (focused) => render(h(Shell, { inspector, focused }), root))
    placement.follow(root.getElementById('launcher'))
    offer.follow(
      open ? inspector.page.calls().find(({ phase }) => phase === 'confirming') : undefined,
    )
  }

  // However many events come, it draws once a frame, and never in a background tab.
  function drawSoon(): void {
    isOutdated = true
    frame ||= requestAnimationFrame(() => {
      frame = 0
      if (isOutdated && !press.isPressed) draw()
    })
  }

  inspector.redraw = draw
  inspector.redrawSoon = drawSoon

  // Last in the document, so that it is last for the Tab key, also when mounted from the head.
  ;(document.body ?? document.documentElement).append(host)
  draw()

  return () => {
    inspector.redraw = inspector.redrawSoon = () => {}
    cancelAnimationFrame(frame)
    press.stop()
    placement.stop()
    offer.follow()
    makeRoom('')
    render(null, root)
    host.remove()
  }
}
