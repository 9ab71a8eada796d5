import type { ConfirmRequest, RequestChange } from '../definition/tool.js'
import { element, text } from './elements.js'
import { renderChanges, type ChangeWords } from './renderChanges.js'
import { RETRY_NOTICE } from './retryNotice.js'
import { styles } from './styles.js'

/** The dialog's own words. Its colours are set in CSS, on the `toolmount-confirm` element. */
export interface DialogOptions extends ChangeWords {
  /** The line above the title. Default: "An AI agent is asking for your approval". */
  notice?: string
  /** Shown when the request is a retry. Default: "An earlier attempt may have taken effect." */
  retryNotice?: string
  /** Used when the request has no `confirmLabel`. Default: "Confirm". */
  confirmLabel?: string
  /** Default: "Cancel". */
  cancelLabel?: string
  /** Opens the agent's input. Default: "What the agent sent". */
  inputLabel?: string
}

/** "€35.00" says "35", but "€350" does not. */
const saysTheSame = (detail: string, value: string): boolean =>
  detail === value ||
  detail.replace(/\s?\p{Sc}\s?/u, '').replace(/\.0+$|(\.\d*[1-9])0+$/, '$1') === value

/** A form that began empty, as for a payment, mostly has its values in the app's own words too. */
const isAmongDetails = (
  { label, from, to }: RequestChange,
  { details = {} }: ConfirmRequest,
): boolean => !from && !!to && Object.hasOwn(details, label) && saysTheSame(details[label]!, to)

const renderInput = (input: object, { inputLabel }: DialogOptions): HTMLElement =>
  element(
    'details',
    { part: 'input' },
    element('summary', {}, ...text(inputLabel || 'What the agent sent')),
    element('pre', { dir: 'ltr' }, ...text(JSON.stringify(input, null, 2))),
  )

/** Builds the dialog with no HTML string and no `<style>`, so that a strict CSP allows it. */
export function renderDialog(request: ConfirmRequest, options: DialogOptions) {
  const notice = options.notice || 'An AI agent is asking for your approval'
  const retryNotice = options.retryNotice || RETRY_NOTICE
  const confirmLabel = request.confirmLabel || options.confirmLabel || 'Confirm'
  const cancelLabel = options.cancelLabel || 'Cancel'

  const { input = {} } = request
  const changes = request.changes?.filter((change) => !isAmongDetails(change, request)) ?? []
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
    {
      part: 'dialog',
      'aria-labelledby': 'title',
      'aria-describedby': 'notice retry details changes',
    },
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
      ...(changes.length ? [renderChanges(changes, options)] : []),
      ...(Object.keys(input).length ? [renderInput(input, options)] : []),
    ),
    element('div', { part: 'actions' }, cancel, confirm),
  )

  const sheet = new CSSStyleSheet()
  sheet.replaceSync(styles)
  const host = document.createElement('toolmount-confirm')
  // For the Playwright agent, since the dialog shortens long values.
  Object.assign(dialog, { changes: request.changes })
  const root = host.attachShadow({ mode: 'open' })
  root.adoptedStyleSheets = [sheet]
  root.append(dialog)
  return { host, dialog, cancel, confirm }
}
