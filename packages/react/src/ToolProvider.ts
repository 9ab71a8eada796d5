'use client'
import type { ProviderOptions } from '@toolmount/core'
import { Provider } from '@toolmount/core/internal'
import { createElement, useState, type ReactElement, type ReactNode } from 'react'
import { RegistryContext, ScopeContext } from './contexts.js'
import { createRenderProbe } from './createRenderProbe.js'
import { useMounted } from './useMounted.js'
import { useToolRegistry } from './useToolRegistry.js'

export interface ToolProviderProps extends ProviderOptions {
  children?: ReactNode
}

/** Sets the registry and location for the tools beneath it, and makes results wait for React. */
export function ToolProvider({ children, ...options }: ToolProviderProps): ReactElement {
  const outerRegistry = useToolRegistry()
  const [probe] = useState(createRenderProbe)
  const { scope } = useMounted((parent) => new Provider(parent, options, probe.watch), options)
  return createElement(
    RegistryContext.Provider,
    { value: options.registry ?? outerRegistry },
    probe.element,
    createElement(ScopeContext.Provider, { value: scope }, children),
  )
}
