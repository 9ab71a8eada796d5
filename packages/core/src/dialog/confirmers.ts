import type { Confirmer, RequestChange } from '../definition/tool.js'
import type { DialogOptions } from './renderDialog.js'
import { RETRY_NOTICE } from './retryNotice.js'
import { revealHidden } from './revealHidden.js'

/** The built-in dialog with your own words. */
export const dialogConfirm =
  (options: DialogOptions): Confirmer =>
  async (request, context) =>
    (await import('../dialog/showDialog.js')).showDialog(request, context, options)

/** A line break in a value could pass for another row of the prompt. */
const oneLine = (text: string): string => revealHidden(text.replace(/\r?\n/g, ' ↵ '))

const describeChange = ({ label, from, to }: RequestChange): string =>
  `${label}: ${to === undefined ? 'changed' : `${from ? `${from} → ` : ''}${to || 'empty'}`}`

/** Asks with the browser's own prompt, which page content cannot imitate. */
export const browserConfirm: Confirmer = (request, { signal }) => {
  const { title, details = {}, changes = [], retry } = request
  const lines = [
    `An AI agent asks: ${title}`,
    ...(retry ? [RETRY_NOTICE] : []),
    ...Object.entries(details).map(([label, value]) => `${label}: ${value}`),
    ...changes.map(describeChange),
  ]
  return !signal.aborted && window.confirm(lines.map(oneLine).join('\n'))
}
