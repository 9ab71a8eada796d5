'use client'
import type { Registry } from '@toolmount/core'
import { getRegistry } from '@toolmount/core/binding'
import { useContext } from 'react'
import { RegistryContext } from './contexts.js'

/** The nearest provider's registry, or the default one. */
export function useToolRegistry(): Registry {
  return useContext(RegistryContext) ?? getRegistry()
}
