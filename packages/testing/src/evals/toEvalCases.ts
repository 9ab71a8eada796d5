import { isRecord, openJournal } from '@toolmount/core/internal'
import { inputOf, stepsOf } from '../replay/stepsOf.js'

export interface EvalCase {
  messages: { role: 'user'; type: 'message'; content: string }[]
  expectedCall: { functionName: string; arguments: unknown; mockOutput?: unknown }[]
}

/** A draft's id is new in each run, so any string is accepted in its place. */
const withAnyDraftId = (input: unknown): unknown =>
  isRecord(input) && 'draftId' in input ? { ...input, draftId: { $type: 'string' } } : input

/** One `webmcp-evals` case for each prompt, all expecting the calls that succeeded in the journal. */
export function toEvalCases(
  journal: object | string,
  prompts: string | readonly string[],
): EvalCase[] {
  const expectedCall = stepsOf(openJournal(journal))
    .filter(({ call }) => call.outcome === 'ok')
    .map((step) => ({
      functionName: step.call.tool,
      arguments: withAnyDraftId(inputOf(step)),
      // Without it the model is answered `{}`, and never learns an id that a later step needs.
      ...('result' in step.call && { mockOutput: step.call.result }),
    }))
  if (!expectedCall.length) throw new Error('This journal holds no successful call by an agent.')
  return [prompts].flat().map((content) => ({
    messages: [{ role: 'user', type: 'message', content }],
    expectedCall,
  }))
}
