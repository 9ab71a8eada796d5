'use client'
import type { Registry } from '@toolmount/core'
import type { Scope } from '@toolmount/core/binding'
import { createContext } from 'react'

/** The scope object never changes, so a change of its options renders nothing beneath it. */
export const ScopeContext = /* @__PURE__ */ createContext<Scope | undefined>(undefined)

export const RegistryContext = /* @__PURE__ */ createContext<Registry | undefined>(undefined)
