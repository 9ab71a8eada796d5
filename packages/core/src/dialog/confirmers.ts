import type { Confirmer } from '../definition/tool.js'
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

/** Asks with the browser's own prompt, which page content cannot imitate. */
export const browserConfirm: Confirmer = ({ title, details = {}, retry }, { signal }) => {
  const rows = Object.entries(details).map(([label, value]) => oneLine(`${label}: ${value}`))
  const lines = [`An AI agent asks: ${oneLine(title)}`, ...(retry ? [RETRY_NOTICE] : []), ...rows]
  return !signal.aborted && window.confirm(lines.join('\n'))
}
