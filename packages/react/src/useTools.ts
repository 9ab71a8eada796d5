'use client'
import type { Tool } from '@toolmount/core'
import { Declaration, DeclarationList, type AnyTool } from '@toolmount/core/internal'
import { useMounted } from './useMounted.js'

/** Offers a list of tools, whose length may change. */
export function useTools<const Inputs extends readonly unknown[]>(tools: {
  readonly [K in keyof Inputs]: Tool<Inputs[K]>
}): void {
  useMounted(
    (scope) => new DeclarationList(() => new Declaration(scope)),
    tools as readonly AnyTool[],
  )
}
