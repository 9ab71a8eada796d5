const printed = /* @__PURE__ */ new Set<string>()

/** Call it under a `NODE_ENV` check, so that production bundles drop the text too. */
export function warnOnce(message: string): void {
  if (printed.has(message)) return
  printed.add(message)
  console.warn(`[toolmount] ${message}`)
}
