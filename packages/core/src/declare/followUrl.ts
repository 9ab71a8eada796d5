let following: boolean | undefined

/** Counts the changes of URL, so that a trip away and back is noticed too. */
export let urlChanges = 0

/** Calls `listener` after each change of the browser's URL, for the life of the page. */
export function followUrl(listener: () => void): void {
  if (following) return
  following = true
  let { href } = location
  function onChange(): void {
    if (href !== location.href) urlChanges++
    href = location.href
    listener()
  }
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
