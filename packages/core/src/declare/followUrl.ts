let following: boolean | undefined

/** Calls `onChange` after each change of the browser's URL, for the life of the page. */
export function followUrl(onChange: () => void): void {
  if (following) return
  following = true
  const { navigation } = window as { navigation?: EventTarget }
  if (navigation) return navigation.addEventListener('currententrychange', onChange)

  // Without the Navigation API, nothing announces `pushState`.
  window.addEventListener('popstate', onChange)
  for (const method of ['pushState', 'replaceState'] as const) {
    const original = history[method]
    history[method] = (...args) => {
      original.apply(history, args)
      onChange()
    }
  }
}
