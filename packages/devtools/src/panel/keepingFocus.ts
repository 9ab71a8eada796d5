/**
 * Runs `draw`, then focuses `wantedId`. Without one, focus that the drawing took away goes back
 * to the element with the same id, or to the view. Focus on the page is never touched.
 */
export function keepingFocus(
  root: ShadowRoot,
  wantedId: string | undefined,
  draw: (focusedId?: string) => void,
): void {
  const before = root.activeElement
  draw(wantedId ?? before?.id)
  if (!wantedId && (!before || root.activeElement)) return
  const target = root.getElementById(wantedId ?? before!.id) ?? root.getElementById('view')
  target?.focus({ preventScroll: !wantedId })
}
