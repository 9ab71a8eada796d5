import type { StandardSchemaV1 } from '@standard-schema/spec'
import type { Issue } from '../shared/types.js'

/** A Standard Schema that converts to JSON Schema, plain JSON Schema, or a function returning one. */
export type Schema = object

export type BuiltSchema = StandardSchemaV1 | JsonSchema

/** The keywords that the core reads. Others are passed on. */
export interface JsonSchema {
  $ref?: string
  $comment?: string
  type?: string | string[]
  const?: unknown
  enum?: unknown[]
  default?: unknown
  properties?: Record<string, JsonSchema>
  patternProperties?: Record<string, JsonSchema>
  additionalProperties?: JsonSchema | boolean
  required?: string[]
  items?: JsonSchema | JsonSchema[]
  prefixItems?: JsonSchema[]
  anyOf?: JsonSchema[]
  oneOf?: JsonSchema[]
  allOf?: JsonSchema[]
  [keyword: string]: unknown
}

/** Inside a schema, `true` takes any value and `false` none. */
export type Subschema = JsonSchema | boolean

export type Validation = { value: unknown; issues?: undefined } | { issues: Issue[] }

type Fields = Record<string, unknown>

/** What a schema gives after parsing. */
export type OutputOf<S> = S extends StandardSchemaV1
  ? StandardSchemaV1.InferOutput<S>
  : S extends () => infer Built
    ? OutputOf<Built>
    : S extends { properties: unknown }
      ? ObjectOf<S, { default: unknown }>
      : Fields

/** What a schema takes, before defaults and transforms. */
export type InputOf<S, Untyped = Fields> = S extends StandardSchemaV1
  ? StandardSchemaV1.InferInput<S>
  : S extends () => infer Built
    ? InputOf<Built, Untyped>
    : S extends { properties: unknown }
      ? ObjectOf<S, never>
      : Untyped

interface Primitives {
  string: string
  number: number
  integer: number
  boolean: boolean
  null: null
}

// `Filled` matches the properties that are present without being required.
type ValueOf<S, Filled> = S extends { const: infer Value }
  ? Value
  : S extends { enum: readonly (infer Value)[] }
    ? Value
    : S extends { anyOf: readonly (infer Branch)[] } | { oneOf: readonly (infer Branch)[] }
      ? ValueOf<Branch, Filled>
      : S extends { properties: unknown }
        ? ObjectOf<S, Filled>
        : S extends { items: infer Item }
          ? ValueOf<Item, Filled>[]
          : S extends { type: infer Type }
            ? PrimitiveOf<Type extends readonly (infer Each)[] ? Each : Type>
            : unknown

type PrimitiveOf<Type> = Type extends keyof Primitives ? Primitives[Type] : unknown

type ObjectOf<S, Filled> = S extends { properties: infer P }
  ? Flat<
      { -readonly [K in keyof P]?: ValueOf<P[K], Filled> } & {
        -readonly [K in keyof P as PresentKey<S, K, P[K], Filled>]: ValueOf<P[K], Filled>
      }
    >
  : never

type PresentKey<S, K, Property, Filled> = Property extends Filled
  ? K
  : S extends { required: readonly (infer Required)[] }
    ? K & Required
    : never

type Flat<T> = { [K in keyof T]: T[K] } & {}
