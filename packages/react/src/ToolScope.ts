'use client'
import type { ScopeOptions } from '@toolmount/core'
import { createScope } from '@toolmount/core/binding'
import { createElement, type ReactElement, type ReactNode } from 'react'
import { ScopeContext } from './contexts.js'
import { useMounted } from './useMounted.js'

export interface ToolScopeProps extends ScopeOptions {
  children?: ReactNode
}

/** Opens and closes every tool beneath it together. Its children always render. */
export function ToolScope({ children, ...options }: ToolScopeProps): ReactElement {
  const scope = useMounted(({ scope: parent }) => createScope(parent, options), options)
  return createElement(ScopeContext.Provider, { value: scope }, children)
}
