import { useDraft } from 'binding'
import { expectTypeOf } from 'vitest'
import { arktype, named, valibot, zod, zod3, type Parsed } from './schemas.js'

const model = { get: () => ({ id: 'a', count: null }), set: (patch: object) => void patch }
const common = { model, prepare: named }
const commit = { ...named, confirm: () => 'Save' }

useDraft({
  ...common,
  schema: zod,
  fields: ['id', 'count'],
  prepare: {
    ...named,
    authorize: (patch) => !!expectTypeOf(patch.count).toEqualTypeOf<number | undefined>(),
  },
  commit: { ...commit, execute: (values) => expectTypeOf(values).toEqualTypeOf<Parsed>() },
})
useDraft({
  ...common,
  schema: zod.refine(({ count }) => count > 0).transform(({ id }) => ({ key: id })),
  fields: ['id'],
  commit: { ...commit, execute: (values) => expectTypeOf(values).toEqualTypeOf<{ key: string }>() },
})
useDraft({
  ...common,
  schema: zod3,
  fields: ['id'],
  commit: { ...commit, execute: (values) => expectTypeOf(values).toEqualTypeOf<Parsed>() },
})
useDraft({
  ...common,
  schema: valibot,
  fields: ['id'],
  commit: { ...commit, execute: (values) => expectTypeOf(values).toEqualTypeOf<Parsed>() },
})
useDraft({
  ...common,
  schema: arktype,
  fields: ['id'],
  commit: { ...commit, execute: (values) => expectTypeOf(values).toEqualTypeOf<Parsed>() },
})

// @ts-expect-error The schema has no such key.
useDraft({ ...common, schema: zod, fields: ['ids'] })
// @ts-expect-error A transform's keys are not the form's.
useDraft({ ...common, schema: zod.transform(({ id }) => ({ key: id })), fields: ['key'] })
// @ts-expect-error The schema has no such key.
useDraft({ ...common, schema: zod3, fields: ['ids'] })
// @ts-expect-error The schema has no such key.
useDraft({ ...common, schema: valibot, fields: ['ids'] })
// @ts-expect-error The schema has no such key.
useDraft({ ...common, schema: arktype, fields: ['ids'] })
// @ts-expect-error A model must be writable.
useDraft({ schema: zod, prepare: named, model: { get: () => ({}) } })
