import type { BuiltSchema } from '../schema/types.js'
import { validateOutput } from '../schema/validate.js'
import { toJson } from '../shared/toJson.js'
import { isToolError } from '../shared/ToolError.js'
import type { Issue } from '../shared/types.js'
import { messageOf } from '../shared/values.js'
import { warnOnce } from '../shared/warnOnce.js'
import type { Call } from './Call.js'
import { invalid } from './invalid.js'
import { readResult } from './readResult.js'

const ADVISED_RESULT_LENGTH = 1500

/** Returns the value that the caller gets: what the schema strips stays behind. */
export async function checkOutput(
  call: Call,
  schema: BuiltSchema | undefined,
  returned: unknown,
): Promise<unknown> {
  const content = await call.wait(readResult(returned, call.effect === 'commit'))
  let issues: Issue[]
  try {
    const result = schema ? await call.wait(validateOutput(schema, content)) : { value: content }
    if (!result.issues) {
      const value = result.value
      const json = toJson(value)
      if (process.env.NODE_ENV !== 'production' && json.length > ADVISED_RESULT_LENGTH) {
        warnOnce(
          `"${call.arrival.name}" returned over 1,500 characters. Return a summary, or one page.`,
        )
      }
      return value === undefined ? value : JSON.parse(json)
    }
    issues = result.issues
  } catch (thrown) {
    if (isToolError(thrown)) throw thrown
    issues = [{ path: '', message: messageOf(thrown).split('\n')[0]! }]
  }
  throw call.effect === 'commit'
    ? invalid(
        'outcome_unknown',
        'The action may have taken effect, but its result is invalid',
        issues,
      )
    : invalid('invalid_output', 'The tool ran, but its result is invalid', issues)
}
