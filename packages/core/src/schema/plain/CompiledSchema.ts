import { resolveRef } from '../resolveRef.js'
import { toCurrentDraft } from '../toCurrentDraft.js'
import type { JsonSchema, Subschema } from '../types.js'
import { compileAssertions, type Assertion } from './compileAssertions.js'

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
export class CompiledSchema {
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
