import { DeclarationList } from '@toolmount/core/internal'
import type { MaybeRefOrGetter } from 'vue'
import type { ReactiveTool } from './types.js'
import { useMounted } from './useMounted.js'

/** Offers a list of tools, whose length may change. */
export function useTools<const Inputs extends readonly unknown[]>(
  tools: MaybeRefOrGetter<{ readonly [K in keyof Inputs]: ReactiveTool<Inputs[K]> }>,
): void {
  useMounted((declare) => new DeclarationList(declare), tools)
}
