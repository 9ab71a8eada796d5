/** Makes a global change once for all its users, and undoes it when the last one has left. */
export function shareWhileUsed(install: () => () => void): () => () => void {
  let users = 0
  let uninstall: () => void
  return () => {
    if (!users++) uninstall = install()
    return () => {
      if (!--users) uninstall()
    }
  }
}
