'use client'
import { useTool } from '@toolmount/react'

export function Report({ total }: { total: number }) {
  useTool({
    name: 'read_report',
    description: 'Read the report on screen.',
    effect: 'read',
    execute: () => ({ total }),
  })
  return <h1>{total} tickets</h1>
}
