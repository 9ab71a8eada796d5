// A fill takes the real focus, since widgets ask where it is, but never for longer than one task.
// So no key of the person's can land in the wrong field. Only the field being filled hears of it.

const FOCUS_EVENTS = { focus: 'focusin', blur: 'focusout' }

/** React and Vue render an event's changes in a microtask, and widgets chain a few more to it. */
const MICROTASKS_TO_RENDER = 10

async function renderInThisTask(): Promise<void> {
  for (let count = 0; count < MICROTASKS_TO_RENDER; count++) await Promise.resolve()
}

export function focusedElement(): HTMLElement | undefined {
  let element = document.activeElement
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement
  return element && element !== document.body ? (element as HTMLElement) : undefined
}

/** Focus that is taken from another frame cannot be given back. */
const mayMoveFocus = (): boolean =>
  !(focusedElement() instanceof HTMLIFrameElement) && (window.top === window || document.hasFocus())

/** The browser sends no events in a tab that lacks focus, or for a control that cannot take it. */
function send(control: HTMLElement, type: 'focus' | 'blur'): void {
  let wasSent = false
  const note = (): void => void (wasSent = true)
  control.addEventListener(type, note, true)
  if (mayMoveFocus()) control[type]({ preventScroll: true })
  control.removeEventListener(type, note, true)
  if (wasSent) return
  control.dispatchEvent(new FocusEvent(type, { composed: true }))
  control.dispatchEvent(new FocusEvent(FOCUS_EVENTS[type], { bubbles: true, composed: true }))
}

/** Keeps focus and blur from an element, until the returned function is called. */
function muteFocusEvents(element: HTMLElement): () => void {
  const types = Object.entries(FOCUS_EVENTS).flat()
  const roots = [window, element.getRootNode()]
  const mute = (event: Event): void => {
    if (event.composedPath()[0] === element) event.stopImmediatePropagation()
  }
  for (const root of roots) for (const type of types) root.addEventListener(type, mute, true)
  return () => {
    for (const root of roots) for (const type of types) root.removeEventListener(type, mute, true)
  }
}

/** Returns a function that puts the caret or the selected text back. */
function saveSelection(focused?: HTMLElement): () => void {
  if (focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement) {
    const { value, selectionStart, selectionEnd, selectionDirection } = focused
    return () => {
      if (selectionStart === null || focused.value !== value) return
      focused.setSelectionRange(selectionStart, selectionEnd, selectionDirection ?? undefined)
    }
  }
  const selection = getSelection()
  if (!selection?.anchorNode || (selection.isCollapsed && !focused?.isContentEditable)) {
    return () => {}
  }
  // A range follows its nodes through a render, but does not know which end is the caret.
  const range = selection.getRangeAt(0).cloneRange()
  const isBackward = selection.direction === 'backward'
  return () => {
    const start = [range.startContainer, range.startOffset] as const
    const end = [range.endContainer, range.endOffset] as const
    if (isBackward) selection.setBaseAndExtent(...end, ...start)
    else selection.setBaseAndExtent(...start, ...end)
  }
}

function moveUnheard(control: HTMLElement, type: 'focus' | 'blur'): void {
  const unmute = muteFocusEvents(control)
  control[type]({ preventScroll: true })
  unmute()
}

/** Runs `work`, and then puts the person's focus and caret back. */
async function borrowFocus(control: HTMLElement, work: () => Promise<void>): Promise<void> {
  const focused = focusedElement()
  const restoreSelection = saveSelection(focused)
  // An autocomplete that hears of a blur drops what the person has typed.
  const unmute = focused && focused !== control ? muteFocusEvents(focused) : undefined
  try {
    await work()
    if (focused !== control && focusedElement() === control) moveUnheard(control, 'blur')
    if (focusedElement() !== focused) focused?.focus({ preventScroll: true })
    restoreSelection()
  } finally {
    unmute?.()
  }
}

/** Focuses a control and acts on it. For the app, the focus stays there until `leave`. */
export const enter = (control: HTMLElement, act: () => void): Promise<void> =>
  borrowFocus(control, async () => {
    if (focusedElement() !== control) send(control, 'focus')
    await renderInThisTask()
    act()
    await renderInThisTask()
  })

/** Blurs a control. If the person is in it, they then get it back. */
export const leave = (control: HTMLElement): Promise<void> =>
  borrowFocus(control, async () => {
    const isPersonIn = focusedElement() === control
    if (mayMoveFocus()) moveUnheard(control, 'focus')
    send(control, 'blur')
    await renderInThisTask()
    if (isPersonIn) send(control, 'focus')
    await renderInThisTask()
  })
