'use client'
import type { ScopeOptions } from '@toolmount/core'
import { createScope } from '@toolmount/core/binding'
import { createElement, useContext, useState, type ReactElement, type ReactNode } from 'react'
import { ScopeContext } from './contexts.js'
import { useCommitEffect } from './useMounted.js'

export interface ToolScopeProps extends ScopeOptions {
  children?: ReactNode
}

/** Opens and closes every tool beneath it together. Its children always render. */
export function ToolScope({ children, ...options }: ToolScopeProps): ReactElement {
  const parent = useContext(ScopeContext)
  const [scope] = useState(() => createScope(parent, options))
  useCommitEffect(() => scope.update(options))
  return createElement(ScopeContext.Provider, { value: scope }, children)
}
