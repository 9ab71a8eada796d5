import type { CallInput } from '../call/CallInput.js'
import type { AnyTool, Confirmation, ConfirmRequest } from '../definition/tool.js'
import { tagOf } from '../shared/tagOf.js'
import { toJson, unref } from '../shared/toJson.js'
import { ToolError } from '../shared/ToolError.js'
import type { MaybePromise } from '../shared/types.js'
import { mapValues } from '../shared/values.js'

/** A tool's confirmation, fixed as the text that the person reads. */
export interface Prompt {
  words: Omit<ConfirmRequest, 'callId' | 'tool'>
  /** The words as one string, for comparing. */
  text: string
  verify: Confirmation['verify']
}

/** What the tool says of a call. One with `consequentialHint` alone shows its title and input. */
export function describeCall(tool: AnyTool, input: CallInput): MaybePromise<string | Confirmation> {
  if (tool.confirm) return tool.confirm(input.value)
  if (!tool.annotations?.consequentialHint) {
    throw new ToolError('failed', 'This tool has no `confirm`, so nothing ran.')
  }
  return { title: tool.title || tool.name, details: input.sent as Confirmation['details'] }
}

/** Like `toJson`, but a set is a list, and it also refuses what JSON would skip. */
const toShownJson = (value: unknown): string =>
  toJson(value, (each) => {
    if (/^(function|symbol)$/.test(typeof each)) {
      throw new TypeError(`A confirmation cannot show a ${typeof each}.`)
    }
    return tagOf(each) === 'Set' ? [...(each as Set<unknown>)] : each
  })

function show(detail: unknown): string | null | undefined {
  const value = unref(detail)
  if (value === undefined || value === null) return value
  return /^(object|function|symbol)$/.test(typeof value) ? toShownJson(value) : String(value)
}

export function toPrompt(answer: string | Confirmation): Prompt {
  const { title, details, data, confirmLabel, verify }: Partial<Confirmation> =
    typeof answer === 'string' ? { title: answer } : (answer ?? {})
  if (!title || typeof title !== 'string') {
    throw new Error('`confirm` must return a title, or an object with one.')
  }
  if (details && tagOf(details) !== 'Object') throw new Error('`details` must be a plain object.')
  const rows = Object.entries(mapValues(details ?? {}, show))
  const wordsWith = (empty?: string): Prompt['words'] => ({
    title,
    ...(details && {
      details: Object.fromEntries(
        rows
          .map(([label, text]) => [label, text === null ? empty : text])
          .filter(([, text]) => text !== undefined),
      ),
    }),
    ...(data !== undefined && { data: JSON.parse(toJson(data)) as unknown }),
    ...(confirmLabel && { confirmLabel }),
  })
  // A stored key has the hash of the text without its empty rows.
  return { words: wordsWith(''), text: JSON.stringify(wordsWith()), verify }
}
