import { useTool } from '@toolmount/react'

export default function ReportPage() {
  useTool({ name: 'read_report', description: 'Reads it.', effect: 'read', execute: () => 42 })
  return <h1>Report</h1>
}
