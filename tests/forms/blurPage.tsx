// A form whose field reaches the app's state only when it is left.
import { useToolForm } from '@toolmount/react'
import { useState } from 'react'
import { createRoot } from 'react-dom/client'

function Form() {
  const [saved, setSaved] = useState('')
  const form = useToolForm({
    name: 'rename',
    description: 'Renames the list.',
    autoSubmit: true,
    onSubmit: () => ({ saved }),
  })
  return (
    <form {...form.props}>
      <input name="title" aria-label="Title" onBlur={({ target }) => setSaved(target.value)} />
      <input name="note" aria-label="Note" />
    </form>
  )
}

createRoot(document.querySelector('main')).render(<Form />)
