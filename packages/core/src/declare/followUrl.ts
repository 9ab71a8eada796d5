/** Calls `listener` after each change of the browser's URL, for the life of the page. */
export function followUrl(listener: () => void): void {
  const { navigation } = window as { navigation?: EventTarget }
  if (navigation) return navigation.addEventListener('currententrychange', listener)

  // Without the Navigation API, nothing announces `pushState`.
  window.addEventListener('popstate', listener)
  for (const method of ['pushState', 'replaceState'] as const) {
    const original = history[method]
    history[method] = (...args) => {
      original.apply(history, args)
      listener()
    }
  }
}
