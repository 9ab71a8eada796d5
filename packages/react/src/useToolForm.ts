'use client'
import type { FormValues, ToolFormHandle, ToolFormOptions } from '@toolmount/core'
import { createToolForm, type AnyFormOptions } from '@toolmount/core/binding'
import { useMounted } from './useMounted.js'
import { useStore } from './useStore.js'

/** Offers a form as a tool. Spread the result's `props` on the `<form>`. */
export function useToolForm<Values = FormValues>(options: ToolFormOptions<Values>): ToolFormHandle {
  const form = useMounted(
    (owner) => createToolForm(owner, { needsClick: true }),
    options as AnyFormOptions,
  )
  return form.toHandle(options as AnyFormOptions, useStore(form.store))
}
