'use client'
import type { FormValues, ToolFormHandle, ToolFormOptions } from '@toolmount/core'
import { Declaration, ToolForm, type AnyFormOptions } from '@toolmount/core/internal'
import { useMounted } from './useMounted.js'
import { useStore } from './useStore.js'

/** Offers a form as a tool. Spread the result's `props` on the `<form>`. */
export function useToolForm<Values = FormValues>(options: ToolFormOptions<Values>): ToolFormHandle {
  const form = useMounted(
    (scope) => new ToolForm((hooks) => new Declaration(scope, hooks), { needsClick: true }),
    options as AnyFormOptions,
  )
  return form.toHandle(options as AnyFormOptions, useStore(form.page))
}
