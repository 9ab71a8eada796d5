import type { FormPage } from '../FormPage.js'

/** It visits every element, so it is only for a form that `page` cannot find. */
export function searchShadowRoots(page: FormPage, within: Document | ShadowRoot = document): void {
  for (const { shadowRoot } of within.querySelectorAll('*')) {
    if (!(shadowRoot instanceof ShadowRoot)) continue
    if (shadowRoot.querySelector(page.selector)) page.moveTo(shadowRoot)
    else searchShadowRoots(page, shadowRoot)
  }
}
