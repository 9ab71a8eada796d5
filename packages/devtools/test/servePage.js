import { serveBundle } from '../../../tests/e2e/serveBundle.js'

const main = '<h1>Shop</h1><div id="shop"></div><button id="last">Last on the page</button>'
// Rules that would reach the inspector if it were not isolated.
const css = `:not(:defined) { display: none } html { font-size: 30px }
  body { text-transform: uppercase; letter-spacing: 2px; font-style: italic } button { border-radius: 0 !important }
  #last { display: block; margin: 150vh 0 0 auto }`

export const servePage = () => serveBundle(new URL('page.tsx', import.meta.url), { main, css })
