// The dialog's elements. They are built with no HTML string, so that text stays text.
import { revealHidden } from './revealHidden.js'

// Chromium takes quadratic time to lay out one paragraph with many emoji: minutes for a megabyte.
export const paragraphs = /.{1,2000}(?:\s|$)|.{1,2000}/gsu

/** A run of blank lines would push the rest out of sight and pass for the end of the text. */
const markBlankLines = (value: string): string =>
  value.replace(/\n\s+/g, (gap) => {
    const blank = gap.split('\n').length - 2
    return blank > 1 ? `\n[↵ ×${blank}]${gap.slice(gap.lastIndexOf('\n'))}` : gap
  })

/** Text from an agent, in which nothing can hide. */
export const toVisible = (value: string): string => markBlankLines(revealHidden(value))

export const text = (value: string): HTMLElement[] =>
  (toVisible(value).match(paragraphs) ?? []).map((piece) => element('bdi', {}, piece))

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string>,
  ...children: (Node | string)[]
) {
  const node = document.createElement(tag)
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value)
  node.append(...children)
  return node
}
