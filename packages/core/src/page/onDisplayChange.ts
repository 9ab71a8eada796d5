const MUTATIONS = { subtree: true, childList: true, attributes: true, characterData: true }

/** After these, a style can differ with no change to any node. */
const EVENTS = ['transitionend', 'transitioncancel', 'animationend', 'animationcancel', 'toggle']

/**
 * Calls `listener` whenever `element`, or what it holds, may have changed, appeared or been hidden,
 * until the returned function is called. The cause can be a class far above it, or a media query.
 */
export function onDisplayChange(
  root: Document | ShadowRoot,
  element: Element | undefined,
  listener: () => void,
): () => void {
  const mutations = new MutationObserver(listener)
  // jsdom has none.
  const resizes = globalThis.ResizeObserver && new ResizeObserver(listener)
  const roots = [document, root]
  for (const each of roots) {
    mutations.observe(each, MUTATIONS)
    for (const type of EVENTS) each.addEventListener(type, listener, true)
  }
  if (element) resizes?.observe(element)
  window.addEventListener('resize', listener)

  return () => {
    mutations.disconnect()
    resizes?.disconnect()
    for (const each of roots) {
      for (const type of EVENTS) each.removeEventListener(type, listener, true)
    }
    window.removeEventListener('resize', listener)
  }
}
