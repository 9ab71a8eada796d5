'use client'
import type { ListToolOptions, Schema } from '@toolmount/core'
import { createListTool, type AnyList } from '@toolmount/core/binding'
import { useWatched } from './useWatched.js'

/** Offers a table: a tool to search, sort and page it, one to open a row, and its actions. */
export function useListTool<Row, const F extends Schema, const Inputs extends readonly unknown[]>(
  options: ListToolOptions<Row, F, Inputs>,
): void {
  useWatched(createListTool, options as unknown as AnyList)
}
