import { isDisplayed } from '../../page/display.js'
import { warnOnce } from '../../shared/warnOnce.js'
import { elementsOf, isControl, isDisabled, memberOf } from '../fields.js'
import { ariaName, textOf } from './formSchema.js'
import { isOffered, servesWidget } from './offered.js'

const WIDGET =
  '[role="combobox"], [role="listbox"], [role="checkbox"], [role="switch"], [role="radio"], [role="slider"], [role="spinbutton"], [contenteditable="true"], button[aria-haspopup], [aria-pressed]'
const PART_OF_GROUP = '[role="radio"], [role="spinbutton"], [aria-pressed]'
const GROUP = '[role="group"], [role="radiogroup"], [role="toolbar"]'

const labelsOf = (element: Element): Element[] => [...((element as HTMLInputElement).labels ?? [])]

/** The widget that an element is or belongs to. A menu button or a lone toggle holds no value. */
function widgetOf(element: Element): Element | undefined {
  const group = element.matches(PART_OF_GROUP) && element.closest(GROUP)
  if (group) return group
  return element.matches('[role], [contenteditable]') || labelsOf(element).length
    ? element
    : undefined
}

function nameOf(widget: Element): string {
  const label = textOf(labelsOf(widget).slice(0, 1)) || ariaName(widget)
  // A widget often keeps its name on an unseen control that follows it.
  const next = widget.nextElementSibling
  const carrier = next?.matches('[aria-hidden="true"][name]') ? next : widget
  const name = carrier.getAttribute('name')
  if (label) return name ? `"${label}" (${name})` : `"${label}"`
  return name || widget.id || `a ${widget.getAttribute('role') ?? widget.localName}`
}

/** Names the fields that a person can set and an agent cannot. Call it in development only. */
export function warnOfWidgets(form: HTMLFormElement, tool: string): void {
  const controls = elementsOf(form).filter(isControl)
  const marked = memberOf(form, 'querySelectorAll').call(form, WIDGET)
  const custom = [...marked]
    .filter((element) => !isControl(element) && !element.querySelector('input[role], input[name]'))
    .flatMap((element) => widgetOf(element) ?? [])
  const widgets = [...controls.filter(servesWidget), ...custom].filter(
    (widget) => !isDisabled(widget) && isDisplayed(widget),
  )
  const unnamed = controls.filter((control) => !control.name && isOffered(control))

  const list = (elements: Element[]): string => [...new Set(elements.map(nameOf))].join(', ')
  if (widgets.length) {
    warnOnce(
      `The form "${tool}" leaves out widgets that an agent cannot fill: ${list(widgets)}. To offer them, use useDraft with its \`model\` option.`,
    )
  }
  if (unnamed.length) {
    warnOnce(
      `The form "${tool}" leaves out controls that have no name: ${list(unnamed)}. To offer them, name them, or use useDraft with its \`model\` option.`,
    )
  }
}
