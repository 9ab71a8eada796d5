import type { ToolAnnotations } from '../definition/tool.js'
import { MAX_SCHEMA_LENGTH } from '../schema/publishSchema.js'
import { isSecret } from '../schema/secrets.js'
import type { JsonSchema } from '../schema/types.js'
import { findNearDuplicates } from './nearDuplicates.js'
import { branchesOf, findRefusals, findSchemaFaults, parametersOf } from './schemas.js'
import { CHANGING_VERBS, isVerb, wordsOfName } from './verbs.js'

export type LintRule =
  | 'name-length'
  | 'description-length'
  | 'parameter-name-length'
  | 'parameter-description-length'
  | 'undescribed-parameter'
  | 'verb-object-name'
  | 'read-only-mismatch'
  | 'near-duplicate'
  | 'too-many-tools'
  | 'name-characters'
  | 'parameter-name-characters'
  | 'schema-length'
  | 'invalid-schema'
  | 'provider-schema'
  | 'secret-parameter'

export interface LintFinding {
  rule: LintRule
  /** The tool's name, or `*` for a finding about the whole list. */
  tool: string
  /** What is wrong, and how to fix it. */
  message: string
}

export interface LintOptions {
  /** Verbs of your own field or language, which `verb-object-name` then accepts. */
  verbs?: readonly string[]
  /** `provider-schema` also reports an exclusive bound, such as that of `.positive()`. */
  strict?: boolean
}

interface ListedTool {
  name: string
  description: string
  inputSchema?: JsonSchema
  annotations?: ToolAnnotations
}

type Problem = [LintRule, string]

const MAX_NAME = 30
const MAX_DESCRIPTION = 500
const MAX_PARAMETER_DESCRIPTION = 150
const MAX_TOOLS = 40

function* overBudget(rule: LintRule, what: string, text: string, max: number): Iterable<Problem> {
  const { length } = [...text]
  if (length > max) yield [rule, `${what} has ${length} characters. Shorten it to ${max} or fewer.`]
}

function* checkName({ name, annotations }: ListedTool, { verbs }: LintOptions): Iterable<Problem> {
  yield* overBudget('name-length', 'The name', name, MAX_NAME)
  if (/[^\w-]/.test(name)) {
    yield [
      'name-characters',
      `OpenAI and Anthropic refuse a whole request for a name such as "${name}". Use only letters, digits, "_" and "-".`,
    ]
  }
  const [verb = '', object] = wordsOfName(name)
  if (!object || !(isVerb(verb) || verbs?.includes(verb))) {
    yield [
      'verb-object-name',
      `"${name}" is not a verb followed by an object. Rename it to say what it does, as in "search_orders".`,
    ]
  }
  if (annotations?.readOnlyHint && CHANGING_VERBS.includes(verb)) {
    yield [
      'read-only-mismatch',
      `"${verb}" suggests a change, but the tool is marked read-only, so agents may call it unasked. Set its effect to "draft" or "commit", or rename it.`,
    ]
  }
}

function* checkParameters({ inputSchema }: ListedTool, { strict }: LintOptions): Iterable<Problem> {
  for (const { name, path, description = '', constant, schema } of parametersOf(inputSchema)) {
    if (name === path && /[^\w.-]/.test(name)) {
      yield [
        'parameter-name-characters',
        `Anthropic refuses a whole request for a parameter named "${name}". Use only letters, digits, "_", "-" and ".".`,
      ]
    }
    if (isSecret(name, [schema, ...branchesOf(schema)])) {
      yield [
        'secret-parameter',
        `Parameter "${path}" looks like a secret, which would pass through the model and its logs. Leave it out, and let the person enter it.`,
      ]
    }
    for (const refusal of findRefusals(schema, strict)) {
      yield ['provider-schema', `Parameter "${path}" has ${refusal}`]
    }
    yield* overBudget('parameter-name-length', `The name of parameter "${path}"`, name, MAX_NAME)
    yield* overBudget(
      'parameter-description-length',
      `The description of parameter "${path}"`,
      description,
      MAX_PARAMETER_DESCRIPTION,
    )
    if (!description && !constant) {
      yield [
        'undescribed-parameter',
        `Parameter "${path}" has no description. Add one that gives its meaning and its unit or format.`,
      ]
    }
  }
}

function* checkSchema({ inputSchema = {} }: ListedTool): Iterable<Problem> {
  const text = JSON.stringify(inputSchema)
  yield* overBudget('schema-length', 'The input schema', text, MAX_SCHEMA_LENGTH)
  for (const fault of findSchemaFaults(inputSchema)) yield ['invalid-schema', fault]
}

/** Finds what makes tools hard for an agent to choose or call. Pass it the list of one screen. */
export function lintTools(tools: readonly ListedTool[], options: LintOptions = {}): LintFinding[] {
  const duplicates = findNearDuplicates(tools)
  const findings = tools.flatMap((tool) => {
    const problems: Problem[] = [
      ...checkName(tool, options),
      ...overBudget('description-length', 'The description', tool.description, MAX_DESCRIPTION),
      ...checkParameters(tool, options),
      ...checkSchema(tool),
    ]
    const twin = duplicates.get(tool.name)
    if (twin) {
      problems.push([
        'near-duplicate',
        `It is hard to tell from "${twin}". Merge the two into one tool with a parameter, or make each name and description say when to use which.`,
      ])
    }
    // The branches of a union can repeat a field.
    const ruleByMessage = new Map(problems.map(([rule, message]) => [message, rule]))
    return [...ruleByMessage].map(([message, rule]) => ({ rule, tool: tool.name, message }))
  })
  if (tools.length > MAX_TOOLS) {
    findings.push({
      rule: 'too-many-tools',
      tool: '*',
      message: `${tools.length} tools are listed at once. Keep to ${MAX_TOOLS} or fewer: limit each with \`route\` or \`enabled\`, and replace per-row tools with one that takes an id.`,
    })
  }
  return findings
}
