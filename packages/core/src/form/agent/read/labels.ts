import type { Field } from '../../read/fields.js'

/** A label may wrap its control, whose options or content are no part of its words. */
function wordsOf(node: Node): string {
  if (node instanceof Text) return node.data
  if (!(node instanceof Element)) return ''
  if (node.matches('select, textarea, button, output, script, style, [hidden]')) return ''
  return [...node.childNodes].map(wordsOf).join('')
}

export const textOf = (elements: Iterable<Element | null | undefined>): string =>
  [...elements]
    .map((element) => element && wordsOf(element).replace(/\s+/g, ' ').trim())
    .filter(Boolean)
    .join('; ')

export function ariaName(element: Element): string {
  const ids = element.getAttribute('aria-labelledby')?.split(/\s+/) ?? []
  const root = element.getRootNode() as Document | ShadowRoot
  const named = textOf(ids.map((id) => root.getElementById(id)))
  return named || (element.getAttribute('aria-label') ?? '')
}

export type LabelOf = (control: Element) => string

/** Reads all labels at once, since each control's own `labels` searches the whole page. */
export function readLabels(root: Document | ShadowRoot): LabelOf {
  const labels = new Map<Element | null, Element[]>()
  for (const label of root.querySelectorAll('label')) {
    labels.set(label.control, [...(labels.get(label.control) ?? []), label])
  }
  return (control) => textOf(labels.get(control) ?? [])
}

const ownDescription = (element?: Element | null): string | null | undefined =>
  element?.getAttribute('toolparamdescription')

/** What the field is for. In a group, each label names a choice and the legend names the whole. */
export function purposeOf({ kind, controls }: Field, labelOf: LabelOf): string {
  const [first] = controls
  const own = controls.map(ownDescription).find(Boolean)
  if (first.type !== 'radio' && (first.type !== 'checkbox' || kind === 'boolean')) {
    return own || labelOf(first) || first.getAttribute('aria-description') || ariaName(first)
  }
  const group = first.closest('fieldset, [role="radiogroup"], [role="group"]')
  const legend = group && (textOf([group.querySelector(':scope > legend')]) || ariaName(group))
  return ownDescription(group) || own || legend || (first.getAttribute('aria-description') ?? '')
}
