import { isCheckable, type Control } from '../../read/controls.js'

/**
 * The browser ticks a box with `input` and `change`, and React listens for `click`. A plain event
 * of that name reaches React and, unlike a mouse event, does not toggle the box again.
 */
export function createClickRelay(): (event: Event, control: Control) => void {
  let clicked: Control | undefined
  return (event, control) => {
    if (!isCheckable(control)) return
    if (event instanceof MouseEvent) {
      clicked = control
      // A click that changes nothing is followed by no `input`.
      setTimeout(() => (clicked = undefined))
    } else if (event.type === 'input') {
      if (clicked !== control) control.dispatchEvent(new Event('click', { bubbles: true }))
      clicked = undefined
    }
  }
}
