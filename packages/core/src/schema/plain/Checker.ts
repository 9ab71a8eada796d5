import type { Issue } from '../../shared/types.js'
import { isRecord } from '../../shared/values.js'
import { itemSchema, joinPath } from '../alternatives.js'
import { fieldSchemas, resolveRef, toCurrentDraft } from '../jsonSchema.js'
import { MAX_FOUND_ISSUES, MAX_STEPS } from '../limits.js'
import type { JsonSchema, Subschema } from '../types.js'
import { compileAssertions, createIdentifier, type Assertion } from './assertions.js'

export interface CompiledPart {
  schema: JsonSchema
  assertions: Assertion[]
  /** Where its reference leads. */
  target?: Subschema
  /** It holds further schemas for the same value, such as a union's branches. */
  hasLogic: boolean
}

const LOGIC = ['allOf', 'anyOf', 'oneOf', 'not', 'if', 'dependentSchemas']

/** The parts of one schema, each made ready when a value first reaches it. */
class CompiledSchema {
  readonly hasDefaults: boolean
  readonly #root: JsonSchema
  readonly #parts = new Map<JsonSchema, CompiledPart>()

  constructor(root: JsonSchema, text: string) {
    this.#root = root
    this.hasDefaults = text.includes('"default"')
  }

  part(source: JsonSchema): CompiledPart {
    let part = this.#parts.get(source)
    if (!part) {
      const schema = toCurrentDraft(source)
      part = {
        schema,
        assertions: compileAssertions(schema),
        target: schema.$ref ? resolveRef(this.#root, schema.$ref) : undefined,
        hasLogic: LOGIC.some((keyword) => schema[keyword] !== undefined),
      }
      this.#parts.set(source, part)
    }
    return part
  }
}

const known = /* @__PURE__ */ new WeakMap<JsonSchema, { text: string; compiled: CompiledSchema }>()

/** Starts afresh if the schema has been changed in place. */
export function compileSchema(root: JsonSchema): CompiledSchema {
  const text = JSON.stringify(root)
  if (known.get(root)?.text !== text) {
    known.set(root, { text, compiled: new CompiledSchema(root, text) })
  }
  return known.get(root)!.compiled
}

/** Gathering the parts that apply to a value takes about as long as this many steps. */
const STEPS_TO_GATHER = 10
/** Each branch of a recursive union repeats the issues beneath it, so they multiply with depth. */
const MAX_REASONS = 20

export class TooManySteps extends Error {}

const issue = (message: string, path = ''): Issue => ({ path, message })

function append(all: Issue[], more: Issue[], key?: string | number): void {
  for (const each of more) {
    if (all.length >= MAX_FOUND_ISSUES) return
    all.push(key === undefined ? each : issue(each.message, joinPath(key, each.path)))
  }
}

/**
 * Walks JSON values along one schema. The library's own walk tries each branch of a recursive union
 * afresh, which takes time exponential in the input's depth, so it is given single values only.
 */
export class Checker {
  /** The verdicts so far, for each part that references lead to. */
  readonly #verdicts = new Map<JsonSchema, Map<unknown, Issue[]>>()
  readonly #identify = createIdentifier()
  #steps = 0

  /** `passesUnknown`: a field that the schema forbids is no fault. */
  constructor(
    readonly compiled: CompiledSchema,
    readonly options: { passesUnknown?: boolean } = {},
  ) {}

  fits(part: unknown, value: unknown): boolean {
    return !this.check(part as Subschema, value).length
  }

  check(part: Subschema | undefined, value: unknown): Issue[] {
    this.#spend(1)
    if (!isRecord(part)) return part === false ? [issue('Unknown field.')] : []
    const { schema, assertions, target, hasLogic } = this.compiled.part(part)
    const issues: Issue[] = []
    for (const assertion of assertions) {
      const message = assertion(value, this.#identify)
      if (message) issues.push(issue(message))
    }
    if (target !== undefined) append(issues, this.#checkOnce(target, value))
    if (hasLogic) this.#checkLogic(schema, value, issues)
    if (Array.isArray(value)) this.#checkItems(part, value, issues)
    else if (isRecord(value)) this.#checkFields(part, value, issues)
    return issues
  }

  /** These parts, and all the others that describe this same value through them. */
  applying(parts: (Subschema | undefined)[], value: unknown): JsonSchema[] {
    this.#spend(STEPS_TO_GATHER)
    const found = new Set<unknown>(parts)
    const schemas: JsonSchema[] = []
    for (const part of found) {
      if (!isRecord(part)) continue
      const { schema, target } = this.compiled.part(part)
      const { allOf = [], anyOf = [], oneOf = [] } = schema
      const chosen = [...anyOf, ...oneOf, schema.if].filter((each) => this.fits(each, value))
      schemas.push(schema)
      for (const each of [target, ...allOf, ...chosen, ...this.#conditional(schema, value)]) {
        found.add(each)
      }
    }
    return schemas
  }

  #spend(steps: number): void {
    this.#steps += steps
    if (this.#steps > MAX_STEPS) throw new TooManySteps()
  }

  #checkOnce(part: Subschema, value: unknown): Issue[] {
    if (!isRecord(part)) return this.check(part, value)
    const verdicts = this.#verdicts.get(part) ?? new Map<unknown, Issue[]>()
    this.#verdicts.set(part, verdicts)
    if (!verdicts.has(value)) {
      // A reference that leads straight back to itself finds this.
      verdicts.set(value, [issue('The schema refers to itself without end.')])
      verdicts.set(value, this.check(part, value))
    }
    return verdicts.get(value)!
  }

  /** The parts that apply because of what the value is or holds. */
  #conditional(schema: JsonSchema, value: unknown): (Subschema | undefined)[] {
    const parts: unknown[] = []
    if (schema.if !== undefined) parts.push(this.fits(schema.if, value) ? schema.then : schema.else)
    if (schema.dependentSchemas && isRecord(value)) {
      for (const [key, part] of Object.entries(schema.dependentSchemas)) {
        if (Object.hasOwn(value, key)) parts.push(part)
      }
    }
    return parts as Subschema[]
  }

  #checkLogic(schema: JsonSchema, value: unknown, issues: Issue[]): void {
    const { allOf = [], anyOf, oneOf, not } = schema
    for (const part of allOf) append(issues, this.check(part, value))
    for (const part of this.#conditional(schema, value)) append(issues, this.check(part, value))
    if (anyOf) append(issues, this.#checkUnion(anyOf, value, false))
    if (oneOf) append(issues, this.#checkUnion(oneOf, value, true))
    if (not !== undefined && this.fits(not, value))
      issues.push(issue('Value matched "not" schema.'))
  }

  #checkUnion(branches: Subschema[], value: unknown, isExclusive: boolean): Issue[] {
    const reasons: Issue[] = []
    let matches = 0
    for (const branch of branches) {
      const issues = this.check(branch, value)
      if (issues.length) append(reasons, issues)
      else if (isExclusive) matches++
      else return []
    }
    if (matches === 1) return []
    if (!matches && reasons.length) return reasons.slice(0, MAX_REASONS)
    return [issue(`Value does not match exactly one subschema (${matches} matches).`)]
  }

  #checkFields(part: JsonSchema, fields: Record<string, unknown>, issues: Issue[]): void {
    const { schema } = this.compiled.part(part)
    const { required = [], propertyNames, unevaluatedProperties: rest } = schema
    for (const key of required) {
      if (Object.hasOwn(fields, key)) continue
      append(issues, [issue(`Value does not have required property "${key}".`, key)])
    }
    const applying = rest === undefined ? undefined : this.applying([part], fields)
    const isEvaluated = (key: string): boolean =>
      applying!.some(
        (each) =>
          fieldSchemas(each, key).length ||
          (each !== schema && each.unevaluatedProperties !== undefined),
      )
    for (const key of Object.keys(fields)) {
      if (issues.length >= MAX_FOUND_ISSUES) return
      if (propertyNames !== undefined) {
        append(issues, this.check(propertyNames as Subschema, key), key)
      }
      const parts = applying && !isEvaluated(key) ? [rest as Subschema] : fieldSchemas(schema, key)
      if (this.options.passesUnknown && parts.includes(false)) continue
      for (const each of parts) append(issues, this.check(each, fields[key]), key)
    }
  }

  #checkItems(part: JsonSchema, items: unknown[], issues: Issue[]): void {
    const { schema } = this.compiled.part(part)
    const { contains, unevaluatedItems: rest } = schema
    if (contains !== undefined) {
      const { minContains: min = 1, maxContains: max = Infinity } = schema as Record<string, number>
      const { length } = items.filter((item) => this.fits(contains, item))
      const bound = length < min ? `at least ${min}` : length > max && `at most ${max}`
      if (bound) issues.push(issue(`Array must contain ${bound} matching items, not ${length}.`))
    }
    const applying = rest === undefined ? undefined : this.applying([part], items)
    const isEvaluated = (at: number): boolean =>
      applying!.some(
        (each) =>
          itemSchema(each, at) !== undefined ||
          (each !== schema && each.unevaluatedItems !== undefined) ||
          (each.contains !== undefined && this.fits(each.contains, items[at])),
      )
    for (let at = 0; at < items.length && issues.length < MAX_FOUND_ISSUES; at++) {
      const each = applying && !isEvaluated(at) ? (rest as Subschema) : itemSchema(schema, at)
      if (each !== undefined) append(issues, this.check(each, items[at]), at)
    }
  }
}
