// An app with 2,000 tools on every page, and one more that belongs to the section on screen.
import { limitToolList, ToolProvider, useTool } from '@toolmount/react'
import { useState } from 'react'
import { createRoot } from 'react-dom/client'
import * as z from 'zod'

if (location.search !== '?unlimited') limitToolList()

window.stars = []
const Section = z.object({ section: z.number() })

function Report({ id }) {
  useTool({
    name: `get_report_${id}`,
    description: `Read the figures of report ${id}.`,
    effect: 'read',
    execute: () => ({ id }),
  })
  return null
}
const reports = Array.from({ length: 2000 }, (_, id) => <Report key={id} id={id} />)

function Star({ section }) {
  useTool({
    name: `star_section_${section}`,
    description: 'Star the section on screen.',
    effect: 'draft',
    execute: () => void window.stars.push(section),
  })
  return <h1>Section {section}</h1>
}

function App() {
  const [section, setSection] = useState(0)
  useTool({
    name: 'open_section',
    description: 'Open a section.',
    effect: 'draft',
    inputSchema: Section,
    execute: (input) => setSection(input.section),
  })
  return (
    <>
      <button onClick={() => setSection(0)}>Home</button>
      <Star key={section} section={section} />
      {reports}
    </>
  )
}

createRoot(document.querySelector('main')).render(
  <ToolProvider>
    <App />
  </ToolProvider>,
)
