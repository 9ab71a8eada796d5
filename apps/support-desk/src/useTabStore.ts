import { useCallback, useMemo, useSyncExternalStore } from 'react'
import type * as z from 'zod'

const listeners = new Set<() => void>()
/** What a full `sessionStorage` refused. It lasts as long as the page. */
const overflow = new Map<string, string>()

const read = (key: string) => overflow.get(key) ?? sessionStorage.getItem(key)

function write(key: string, text: string) {
  try {
    sessionStorage.setItem(key, text)
    overflow.delete(key)
  } catch {
    overflow.set(key, text)
  }
  for (const listener of listeners) listener()
}

function subscribe(listener: () => void) {
  listeners.add(listener)
  return () => void listeners.delete(listener)
}

/** `schema` ends in `.catch()`, which gives the value to start from. */
function parse<Value>(text: string | null, schema: z.ZodCatch<z.ZodType<Value>>) {
  try {
    return schema.parse(JSON.parse(text ?? ''))
  } catch {
    return schema.parse(null)
  }
}

/**
 * One user's state that outlasts its component, a reload and a sign-out, until the tab closes.
 * `value` is this render's; `get` and `set` also work after the component has gone.
 */
export function useTabStore<Value>(
  userId: string,
  name: string,
  schema: z.ZodCatch<z.ZodType<Value>>,
) {
  const key = `desk:${userId}:${name}`
  const text = useSyncExternalStore(subscribe, () => read(key))
  return {
    value: useMemo(() => parse(text, schema), [text, schema]),
    get: () => parse(read(key), schema),
    set: useCallback((value: Value) => write(key, JSON.stringify(value)), [key]),
  }
}
