import type { Confirmation, ConfirmRequest } from '../definition/tool.js'
import { toJson } from '../shared/toJson.js'

/** A tool's confirmation, fixed as the text that the person reads. */
export interface Prompt {
  words: Omit<ConfirmRequest, 'callId' | 'tool'>
  /** The words as one string, for comparing. */
  text: string
  verify: Confirmation['verify']
}

export function toPrompt(answer: string | Confirmation): Prompt {
  const { title, details, data, confirmLabel, verify }: Partial<Confirmation> =
    typeof answer === 'string' ? { title: answer } : (answer ?? {})
  if (!title || typeof title !== 'string') {
    throw new Error('`confirm` must return a title, or an object with one.')
  }
  const rows = Object.entries(details ?? {}).flatMap(([label, value]) =>
    value === undefined || value === null
      ? []
      : [[label, typeof value === 'object' ? JSON.stringify(value) : String(value)]],
  )
  const words = {
    title,
    ...(details && { details: Object.fromEntries(rows) }),
    ...(data !== undefined && { data: JSON.parse(toJson(data)) as unknown }),
    ...(confirmLabel && { confirmLabel }),
  }
  return { words, text: JSON.stringify(words), verify }
}
