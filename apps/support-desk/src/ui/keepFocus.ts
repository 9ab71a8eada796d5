/** When the focused element leaves the page, the focus goes to its form, or else to `main`. */
export function keepFocus(root: HTMLElement) {
  let focused: Element | undefined
  let form: HTMLFormElement | null = null

  root.addEventListener('focusin', ({ target }) => {
    focused = target as Element
    form = focused.closest('form[tabindex]')
  })
  new MutationObserver(() => {
    if (!focused || focused.isConnected || document.activeElement !== document.body) return
    const heir = form?.isConnected ? form : root.querySelector('main')
    heir?.focus({ preventScroll: true })
  }).observe(root, { childList: true, subtree: true })
}
