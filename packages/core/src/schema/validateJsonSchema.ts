import type { Issue } from '../shared/types.js'
import { tooMuchToCheck } from './limits.js'
import { Checker, TooManySteps } from './plain/Checker.js'
import { compileSchema } from './plain/CompiledSchema.js'
import { copyDefaults, fillDefaults } from './plain/fillDefaults.js'
import type { JsonSchema, Validation } from './types.js'

/** The branches of a union often fail for the same reason. */
const distinct = (issues: Issue[]): Issue[] => [
  ...new Map(issues.map((issue) => [`${issue.path}\n${issue.message}`, issue])).values(),
]

export function validateJsonSchema(schema: JsonSchema, value: unknown): Validation {
  const json: unknown = JSON.parse(JSON.stringify(value) ?? 'null')
  const checker = new Checker(compileSchema(schema))
  try {
    const issues = checker.check(schema, json)
    if (issues.length) return { issues: distinct(issues) }
    if (!checker.compiled.hasDefaults) return { value }
    return { value: copyDefaults(value, json, fillDefaults(checker, [schema], json)) }
  } catch (thrown) {
    if (!(thrown instanceof TooManySteps)) throw thrown
    return tooMuchToCheck()
  }
}
