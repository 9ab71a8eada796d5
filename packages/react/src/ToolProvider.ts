'use client'
import type { ProviderOptions } from '@toolmount/core'
import { createProvider } from '@toolmount/core/binding'
import { createElement, useState, type ReactElement, type ReactNode } from 'react'
import { RegistryContext, ScopeContext } from './contexts.js'
import { holdLocation } from './holdLocation.js'
import { createRenderProbe } from './internals.js'
import { useMounted } from './useMounted.js'
import { useToolRegistry } from './useToolRegistry.js'

export interface ToolProviderProps extends ProviderOptions {
  children?: ReactNode
}

/** Sets the registry, the location and the off switch for the tools beneath it. */
export function ToolProvider({ children, ...options }: ToolProviderProps): ReactElement {
  const outerRegistry = useToolRegistry()
  const [probe] = useState(createRenderProbe)
  const { scope } = useMounted(({ scope: parent }) => {
    const provider = createProvider(parent, options, probe)
    return { ...holdLocation(provider, probe.findTanStackRouter), scope: provider.scope }
  }, options)
  return createElement(
    RegistryContext.Provider,
    { value: options.registry ?? outerRegistry },
    probe.element,
    createElement(ScopeContext.Provider, { value: scope }, children),
  )
}
