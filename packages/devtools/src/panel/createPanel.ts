import { h, render } from 'preact'
import type { Inspector } from '../Inspector.js'
import { Shell } from '../views/Shell.js'
import { keepingFocus } from './keepingFocus.js'
import { pageStyles, styles } from './styles.js'

/** The page would take typing here for its shortcuts, and a click here for a click outside. */
const PRIVATE_EVENTS = ['keydown', 'keypress', 'keyup', 'pointerdown', 'mousedown', 'click']

/** A strict CSP allows a constructed sheet where it refuses a `<style>`. */
function sheetOf(css: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet()
  sheet.replaceSync(css)
  return sheet
}

/** Draws `inspector` in a shadow root, until the returned function is called. */
export function createPanel(inspector: Inspector): () => void {
  const host = document.createElement('toolmount-devtools')
  const root = host.attachShadow({ mode: 'open' })
  root.adoptedStyleSheets = [sheetOf(styles)]
  for (const type of PRIVATE_EVENTS) host.addEventListener(type, (event) => event.stopPropagation())

  const room = sheetOf(pageStyles)
  function makeRoom(wanted: boolean): void {
    const others = [...(document.adoptedStyleSheets ?? [])].filter((sheet) => sheet !== room)
    document.adoptedStyleSheets = wanted ? [...others, room] : others
  }

  let frame = 0
  let wasOpen = false
  let focusId: string | undefined

  function draw(): void {
    const { open } = inspector.place
    if (open !== wasOpen) makeRoom((wasOpen = open))
    frame = 0
    keepingFocus(root, focusId, (focused) => render(h(Shell, { inspector, focused }), root))
    focusId = undefined
  }

  // However many events come, it draws once a frame, and never in a background tab.
  inspector.redraw = (id) => {
    focusId = id ?? focusId
    frame ||= requestAnimationFrame(draw)
  }

  // Last in the document, so that it is last for the Tab key, also when mounted from the head.
  ;(document.body ?? document.documentElement).append(host)
  draw()

  return () => {
    inspector.redraw = () => {}
    cancelAnimationFrame(frame)
    makeRoom(false)
    render(null, root)
    host.remove()
  }
}
