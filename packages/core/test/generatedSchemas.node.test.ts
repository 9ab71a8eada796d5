// Seeded properties over generated schemas. Ajv is the judge of what a schema accepts.
import { Ajv2020 } from 'ajv/dist/2020.js'
import { expect, test } from 'vitest'
import { findSchemaFaults } from '../src/lint/schemas.js'
import { publishInput } from '../src/schema/publishSchema.js'
import { repair } from '../src/schema/repair.js'
import { validateJsonSchema } from '../src/schema/plain/validateJsonSchema.js'
import fc from 'fast-check'

const seed = Number(process.env.SCHEMA_SEED ?? 20261226)
const numRuns = Number(process.env.SCHEMA_RUNS ?? 150)

const key = fc.constantFrom('a', 'b', 'c')
const scalar = fc.constantFrom(0, 1, 1.5, -2, '', 'a', 'A', '1', 'true', 'null', true, null)
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    scalar,
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(key, tie('value'), { noNullPrototype: true }),
  ),
}))
const inputs = fc.array(fc.dictionary(key, value, { noNullPrototype: true }), {
  minLength: 40,
  maxLength: 40,
})

const link = fc.constantFrom('#', '#/$defs/x', '#/$defs/y', '#/$defs/z').map(($ref) => ({ $ref }))
const merged = (...parts) => fc.tuple(...parts).map((all) => Object.assign({}, ...all))
const some = (model) => fc.record(model, { requiredKeys: [], noNullPrototype: true })
const only = (model) => fc.record(model, { noNullPrototype: true })
const list = (item) => fc.array(item, { minLength: 1, maxLength: 3 })

// A reference stands only beneath a field or an item, so that no schema loops without reading input.
const { root } = fc.letrec((tie) => ({
  leaf: fc.oneof(
    fc.constantFrom(
      {},
      { type: 'string' },
      { type: 'string', minLength: 1, pattern: '^[a-z]' },
      { type: 'integer', minimum: 0 },
      { type: ['number', 'null'], exclusiveMaximum: 1 },
      { type: 'boolean' },
    ),
    only({ enum: fc.uniqueArray(scalar, { minLength: 1, maxLength: 4 }) }),
    only({ const: value }),
  ),
  child: merged(
    fc.oneof(
      { maxDepth: 2, depthIdentifier: 'schema' },
      link,
      tie('leaf'),
      tie('schema'),
      only({ oneOf: list(link) }),
      only({ not: link }),
    ),
    some({ default: scalar }),
  ),
  object: merged(
    only({ properties: fc.dictionary(key, tie('child'), { noNullPrototype: true }) }),
    some({ type: fc.constant('object') }),
    fc.oneof(
      fc.constantFrom(
        {},
        { required: ['a'] },
        { additionalProperties: false },
        { maxProperties: 2 },
      ),
      only({ additionalProperties: tie('leaf') }),
      only({ patternProperties: only({ '^[bc]': tie('leaf') }) }),
      only({ dependentSchemas: only({ a: fc.constant({ required: ['b'] }) }) }),
    ),
  ),
  array: merged(
    some({ type: fc.constant('array'), items: tie('child'), uniqueItems: fc.constant(true) }),
    fc.oneof(
      fc.constant({}),
      only({ prefixItems: list(tie('leaf')) }),
      only({ contains: tie('child') }),
    ),
  ),
  logic: fc.oneof(
    only({ anyOf: list(tie('schema')) }),
    only({ oneOf: list(tie('schema')) }),
    only({ allOf: list(tie('schema')) }),
    only({ not: tie('schema') }),
    only({ if: tie('schema'), then: tie('schema'), else: tie('schema') }),
  ),
  schema: fc.oneof(
    { maxDepth: 3, depthIdentifier: 'schema' },
    tie('leaf'),
    tie('object'),
    tie('array'),
    tie('logic'),
  ),
  root: merged(
    fc.oneof(
      tie('object'),
      tie('logic'),
      only({ oneOf: list(tie('object')) }),
      merged(tie('object'), tie('logic')),
    ),
    only({ $defs: only({ x: tie('object'), y: tie('schema'), z: tie('array') }) }),
  ),
}))

/** Runs `check` on each schema, and gives the sum of what it counted. */
function forEachSchema(check) {
  const ajv = new Ajv2020({ strict: false, code: { optimize: false } })
  // Its tracking of evaluated fields throws on some of these schemas, and none of them needs it.
  ajv.opts.unevaluated = false
  let count = 0
  const property = fc.property(root, inputs, (source, sent) => {
    count += check(source, sent, (schema) => ajv.compile(schema))
    ajv.removeSchema()
  })
  fc.assert(property, { seed, numRuns })
  return count
}

test('the published schema is valid, bounded, and takes what the source takes', () => {
  let cutBySize = 0
  const accepted = forEachSchema((source, sent, compile) => {
    const json = publishInput(source)
    const { length } = JSON.stringify(json)
    if (length > 30_000) cutBySize++
    expect(length).toBeLessThanOrEqual(32_768)
    expect(findSchemaFaults(json)).toEqual([])
    // Compiling checks it against the metaschema.
    const accepts = compile(json)
    const valid = sent.filter(compile(source))
    expect(valid.filter((input) => !accepts(input))).toEqual([])
    return valid.length
  })
  expect(accepted).toBeGreaterThan(numRuns * 5)
  expect(cutBySize).toBeGreaterThan(0)
})

test('the validator agrees with Ajv, and what reaches the handler is valid under the source', () => {
  const changed = forEachSchema((source, sent, compile) => {
    const accepts = compile(source)
    return sent.filter((input) => {
      const first = validateJsonSchema(source, input)
      expect(!first.issues, JSON.stringify(input)).toBe(accepts(input))
      const result = first.issues
        ? validateJsonSchema(source, repair(source, input, () => {}).value)
        : first
      if (result.issues) return false
      expect(accepts(result.value)).toBe(true)
      return result.value !== input
    }).length
  })
  expect(changed).toBeGreaterThan(numRuns)
})

test('unevaluated fields and items are those that no fitting part describes', () => {
  const fields = {
    anyOf: [{ properties: { a: { type: 'string' } } }, { properties: { b: {} } }],
    if: { properties: { b: { const: 1 } }, required: ['b'] },
    then: { $ref: '#/$defs/c' },
    unevaluatedProperties: false,
    $defs: { c: { properties: { c: {} } } },
  }
  const items = { allOf: [{ prefixItems: [{}] }], unevaluatedItems: { type: 'string' } }
  for (const schema of [fields, items]) {
    const accepts = new Ajv2020({ strict: false }).compile(schema)
    const agrees = (input) => !validateJsonSchema(schema, input).issues === accepts(input)
    fc.assert(fc.property(value, agrees), { seed, numRuns: 2000 })
  }
})
