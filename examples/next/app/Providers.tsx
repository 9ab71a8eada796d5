'use client'
import { ToolProvider } from '@toolmount/react'
import { usePathname } from 'next/navigation'
import type { ReactNode } from 'react'

export function Providers({ children }: { children: ReactNode }) {
  return <ToolProvider location={usePathname()}>{children}</ToolProvider>
}
