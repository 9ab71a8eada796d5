import type { FieldChange } from '@toolmount/vue'
import type { Directive } from 'vue'

/** For an element that can go while it has the focus: the keyboard carries on from its heading. */
export const vHandOverFocus: Directive<HTMLElement> = {
  beforeUnmount(element) {
    if (!element.contains(document.activeElement)) return
    const heading = element.closest('section')?.querySelector('h2') ?? document.querySelector('h1')
    heading?.focus({ preventScroll: true })
  },
}

/** For a notice that must be seen when it appears, even on a phone. */
export const vReveal: Directive<HTMLElement> = {
  mounted: (element) => element.scrollIntoView({ block: 'nearest' }),
}

/** For a form: outlines each field that an agent has changed. */
export const vMark: Directive<HTMLElement, readonly FieldChange[]> = (form, { value: changes }) => {
  for (const control of form.querySelectorAll<HTMLElement>('[name], [data-field]')) {
    const name = control.getAttribute('name') ?? control.dataset.field
    control.classList.toggle(
      'changed',
      changes.some(({ field }) => field === name),
    )
  }
}
