import type { ConfirmRequest } from '../definition/tool.js'
import { RETRY_NOTICE } from './retryNotice.js'
import { revealHidden } from './revealHidden.js'
import { styles } from './styles.js'

/** The dialog's own words. Its colours are set in CSS, on the `toolmount-confirm` element. */
export interface DialogOptions {
  /** The line above the title. Default: "An AI agent is asking for your approval". */
  notice?: string
  /** Shown when the request is a retry. Default: "An earlier attempt may have taken effect." */
  retryNotice?: string
  /** Used when the request has no `confirmLabel`. Default: "Confirm". */
  confirmLabel?: string
  /** Default: "Cancel". */
  cancelLabel?: string
}

/** Builds the dialog with no HTML string and no `<style>`, so that a strict CSP allows it. */
export function renderDialog(request: ConfirmRequest, options: DialogOptions) {
  const notice = options.notice || 'An AI agent is asking for your approval'
  const retryNotice = options.retryNotice || RETRY_NOTICE
  const confirmLabel = request.confirmLabel || options.confirmLabel || 'Confirm'
  const cancelLabel = options.cancelLabel || 'Cancel'

  const rows = Object.entries(request.details ?? {}).map(([label, value]) =>
    element(
      'div',
      { part: 'detail' },
      element('dt', { part: 'label' }, ...text(label)),
      element('dd', { part: 'value' }, ...text(value)),
    ),
  )
  const cancel = element('button', { part: 'button cancel', autofocus: '' }, ...text(cancelLabel))
  const confirm = element('button', { part: 'button confirm' }, ...text(confirmLabel))
  const dialog = element(
    'dialog',
    { part: 'dialog', 'aria-labelledby': 'title', 'aria-describedby': 'notice retry details' },
    element('p', { part: 'notice', id: 'notice' }, ...text(notice)),
    element(
      'div',
      // Focusable, so that long text can be scrolled by keyboard.
      { part: 'content', tabindex: '0', role: 'group', 'aria-labelledby': 'title' },
      element('h2', { part: 'title', id: 'title' }, ...text(request.title)),
      ...(request.retry
        ? [element('p', { part: 'retry', id: 'retry' }, ...text(retryNotice))]
        : []),
      ...(rows.length ? [element('dl', { part: 'details', id: 'details' }, ...rows)] : []),
    ),
    element('div', { part: 'actions' }, cancel, confirm),
  )

  const sheet = new CSSStyleSheet()
  sheet.replaceSync(styles)
  const host = document.createElement('toolmount-confirm')
  const root = host.attachShadow({ mode: 'open' })
  root.adoptedStyleSheets = [sheet]
  root.append(dialog)
  return { host, dialog, cancel, confirm }
}

// Chromium takes quadratic time to lay out one paragraph with many emoji: minutes for a megabyte.
const paragraphs = /.{1,2000}(?:\s|$)|.{1,2000}/gsu

/** A run of blank lines would push the rest out of sight and pass for the end of the text. */
const markBlankLines = (value: string): string =>
  value.replace(/\n\s+/g, (gap) => {
    const blank = gap.split('\n').length - 2
    return blank > 1 ? `\n[↵ ×${blank}]${gap.slice(gap.lastIndexOf('\n'))}` : gap
  })

const text = (value: string) =>
  (markBlankLines(revealHidden(value)).match(paragraphs) ?? []).map((piece) =>
    element('bdi', {}, piece),
  )

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string>,
  ...children: (Node | string)[]
) {
  const node = document.createElement(tag)
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value)
  node.append(...children)
  return node
}
