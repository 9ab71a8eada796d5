import type { StandardSchemaV1 } from '@standard-schema/spec'
import type { BuiltSchema, Schema } from './types.js'

export const isStandard = (schema: object): schema is StandardSchemaV1 => '~standard' in schema

/** An ArkType schema is a function too, but not a lazy one. */
export const isLazy = (schema: unknown): schema is () => Schema =>
  typeof schema === 'function' && !isStandard(schema)

export const buildSchema = (schema: Schema): BuiltSchema =>
  (isLazy(schema) ? schema() : schema) as BuiltSchema
