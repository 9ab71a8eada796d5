// One bundle of the library with a confirmed form. twoCopies.e2e.ts loads two into one page.
import { ToolError, useToolContext, useToolForm } from '@toolmount/react'
import { createRoot } from 'react-dom/client'

const copies = (window.copies ??= [])
const saved = (window.saved ??= [])
const name = 'ab'[copies.length]
copies.push({ ToolError })

function Form() {
  useToolContext({ name, description: 'A section.', value: name })
  const form = useToolForm({
    name: `send_${name}`,
    description: 'Sends.',
    autoSubmit: true,
    confirm: ({ text }) => `Send ${text} from ${name}`,
    onSubmit({ text }) {
      const other = copies.find((copy) => copy.ToolError !== ToolError)
      if (text === 'refuse') throw new other.ToolError('full', 'The box is full.')
      saved.push(`${name} ${text}`)
    },
  })
  return (
    <form {...form.props}>
      <input name="text" aria-label={name} />
    </form>
  )
}

createRoot(document.body.appendChild(document.createElement('div'))).render(<Form />)
