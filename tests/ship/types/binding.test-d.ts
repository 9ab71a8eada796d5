// Compiled once for each binding: tsconfig.react.json and tsconfig.vue.json say what `binding` is.
import { defineTool, useDraft, useTool, useTools, type ExecuteContext, type Failure } from 'binding'
import { expectTypeOf } from 'vitest'
import * as z from 'zod'
import { arktype, json, named, valibot, zod, zod3, zodMini, type Parsed } from './schemas.js'

// The input is the schema's output side, whichever library made it.
useTool({
  ...named,
  inputSchema: zod,
  execute: (input) => expectTypeOf(input).toEqualTypeOf<Parsed>(),
})
useTool({
  ...named,
  inputSchema: zod3,
  execute: (input) => expectTypeOf(input).toEqualTypeOf<Parsed>(),
})
useTool({
  ...named,
  inputSchema: zodMini,
  execute: (input) => expectTypeOf(input).toEqualTypeOf<Parsed>(),
})
useTool({
  ...named,
  inputSchema: valibot,
  execute: (input) => expectTypeOf(input).toEqualTypeOf<Parsed>(),
})
useTool({
  ...named,
  inputSchema: arktype,
  execute: (input) => expectTypeOf(input).toEqualTypeOf<Parsed>(),
})
useTool({
  ...named,
  inputSchema: json,
  execute: (input) => expectTypeOf(input).toEqualTypeOf<Parsed>(),
})
useTool({
  ...named,
  inputSchema: () => zod,
  execute: (input) => expectTypeOf(input).toEqualTypeOf<Parsed>(),
})
useTool({
  ...named,
  inputSchema: () => json,
  execute: (input) => expectTypeOf(input).toEqualTypeOf<Parsed>(),
})
useTool({
  ...named,
  effect: 'commit',
  inputSchema: z.object({ at: z.date(), cents: z.string().transform(Number) }),
  authorize: (input) => expectTypeOf(input).toEqualTypeOf<{ at: Date; cents: number }>(),
  confirm: ({ cents }) => ({ title: cents.toFixed(), details: { Cents: cents } }),
  execute: (_, context) => expectTypeOf(context).toEqualTypeOf<ExecuteContext>(),
})
useTool({
  ...named,
  inputSchema: {
    type: 'object',
    properties: {
      size: { enum: ['s', 'm'] },
      tags: { type: 'array', items: { type: 'string' } },
      note: { type: ['string', 'null'] },
    },
    required: ['size'],
  },
  execute: (input) =>
    expectTypeOf(input).toEqualTypeOf<{ size: 's' | 'm'; tags?: string[]; note?: string | null }>(),
})
useTool({
  ...named,
  execute: (input) => expectTypeOf(input).toEqualTypeOf<Record<string, unknown>>(),
})
useTool({
  ...named,
  inputSchema: () => z.object({ id: z.string() }),
  execute: ({ id }) => id.trim(),
})
useTool({ ...named, outputSchema: zod, execute: async () => ({ id: 'a' }) })
useTool({
  ...named,
  outputSchema: z.object({ is: z.enum(['a', 'b']) }),
  execute: async ({ id }) => ({ is: id ? 'a' : 'b' }),
})

// A JSON Schema declared without `as const` has lost its details, but not its fields.
const loose = { type: 'object', properties: { id: { type: 'string' } }, required: ['id'] }
useTool({ ...named, inputSchema: loose, execute: ({ id }) => expectTypeOf(id).toBeUnknown() })

// Definitions and lists keep each tool's own type.
const defined = defineTool({ ...named, inputSchema: zod, execute: ({ count }) => count.toFixed() })
useTool(defined)
useTool({ ...defined, enabled: false })
useTools([
  defined,
  {
    ...named,
    inputSchema: arktype,
    execute: (input) => expectTypeOf(input).toEqualTypeOf<Parsed>(),
  },
  {
    ...named,
    inputSchema: z.object({ on: z.boolean() }),
    execute: ({ on }) => expectTypeOf(on).toBeBoolean(),
  },
  {
    ...named,
    inputSchema: { type: 'object', properties: { n: { type: 'number' } } },
    execute: ({ n }) => expectTypeOf(n).toEqualTypeOf<number | undefined>(),
  },
  { ...named, execute: () => 1 },
])
useTools(['a', 'b'].map((name) => defineTool({ ...defined, name })))
useTools(['a', 'b'].map((name) => ({ ...named, name, execute: () => name })))
useTools(Math.random() ? [defined] : [])
useTools([
  defined,
  ...(Math.random() ? [defineTool({ ...named, inputSchema: json, execute: ({ id }) => id })] : []),
])
useTools([defined, defineTool({ ...named, outputSchema: zod, execute: () => ({ id: 'a' }) })])

const draft = useDraft({
  schema: zod,
  prepare: named,
  commit: {
    ...named,
    confirm: (values) => String(expectTypeOf(values).toEqualTypeOf<Parsed>()),
    execute: async ({ count }) => ({ total: count }),
  },
})
expectTypeOf(draft.values).toEqualTypeOf<Readonly<{ id?: string; count?: number }> | undefined>()
const outcome = await draft.commit()
if (outcome.ok) expectTypeOf(outcome.value).toEqualTypeOf<{ total: number } | undefined>()
else expectTypeOf(outcome).toEqualTypeOf<Failure>()

// Misuses.
const execute = () => 1
// @ts-expect-error A commit needs `confirm`.
useTool({ ...named, effect: 'commit', execute })
// @ts-expect-error The same in a list.
useTools([{ ...named, effect: 'commit', execute }])
// @ts-expect-error The same for a draft.
useDraft({ schema: zod, prepare: named, commit: { ...named, execute } })
// @ts-expect-error `confirm` gives text, not the answer.
useTool({ ...named, effect: 'commit', confirm: () => true, execute })
// @ts-expect-error An `authorize` that forgets to return would refuse every call.
useTool({ ...named, authorize() {}, execute })
// @ts-expect-error No such effect.
useTool({ ...named, effect: 'write', execute })
// @ts-expect-error No such option.
useTool({ ...named, enable: false, execute })
// @ts-expect-error No such option, in a list.
useTools([{ ...named, enable: false, execute }])
// @ts-expect-error No description.
useTool({ name: 'tool', execute })
// @ts-expect-error There is no dependency array.
useTool({ ...named, execute }, [])
// @ts-expect-error Not a schema.
useTool({ ...named, inputSchema: 'string', execute })
// @ts-expect-error Not a field of the schema.
useTool({ ...named, inputSchema: zod, execute: ({ missing }) => missing })
// @ts-expect-error The annotation contradicts the schema.
useTool({ ...named, inputSchema: zod, execute: (input: { id: number }) => input })
// @ts-expect-error Not a field of the schema, in a list.
useTools([{ ...named, inputSchema: zod, execute: ({ missing }) => missing.trim() }])
// @ts-expect-error The result contradicts the output schema.
useTool({ ...named, outputSchema: zod, execute: () => ({ id: 1 }) })
// @ts-expect-error An edit has the schema's types.
draft.edit({ count: 'two' })

// `result` gets what `execute` returned, and it is the one that must fit the output schema.
const total = z.object({ total: z.number() })
useTool({
  ...named,
  inputSchema: zod,
  outputSchema: total,
  execute: async ({ id }) => ({ id }),
  result(value, input) {
    expectTypeOf(value).toEqualTypeOf<{ id: string }>()
    expectTypeOf(input).toEqualTypeOf<Parsed>()
    return { total: 1 }
  },
})
// @ts-expect-error The answer does not fit.
useTool({ ...named, outputSchema: total, execute: () => ({ total: 1 }), result: () => 'one' })
useTools([defineTool({ ...named, execute: () => 1, result: (value) => value + 1 })])
