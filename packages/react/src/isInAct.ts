'use client'
import * as React from 'react'

interface Internals {
  __CLIENT_INTERNALS_DO_NOT_USE_OR_WARN_USERS_THEY_CANNOT_UPGRADE?: { actQueue?: unknown }
  __SECRET_INTERNALS_DO_NOT_USE_OR_YOU_WILL_BE_FIRED?: {
    ReactCurrentActQueue?: { current: unknown }
  }
}

/** For tests only. Inside `act`, React 18 and 19 hold back their renders until it ends. */
export function isInAct(): boolean {
  // A copy, since bundlers refuse a named import that the installed React lacks.
  const react = { ...React } as Internals
  return Boolean(
    react.__CLIENT_INTERNALS_DO_NOT_USE_OR_WARN_USERS_THEY_CANNOT_UPGRADE?.actQueue ??
    react.__SECRET_INTERNALS_DO_NOT_USE_OR_YOU_WILL_BE_FIRED?.ReactCurrentActQueue?.current,
  )
}
