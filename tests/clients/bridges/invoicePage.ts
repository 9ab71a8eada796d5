// An invoice that an agent can pay. With `?closes`, the payment takes its page and tool away.
import { useTool } from '@toolmount/react'
import { createElement, useState } from 'react'
import { createRoot } from 'react-dom/client'

function Invoice({ onPaid }) {
  useTool({
    name: 'pay',
    description: 'Pays the invoice.',
    effect: 'commit',
    confirm: ({ amount }) => `Pay ${amount}`,
    async execute(input, { idempotencyKey, signal }) {
      const response = await fetch('/payments', {
        method: 'POST',
        body: JSON.stringify(input),
        headers: { 'Idempotency-Key': idempotencyKey },
        signal,
      })
      onPaid()
      return response
    },
  })
  return 'Invoice'
}

function App() {
  const [isClosed, setClosed] = useState(false)
  function onPaid() {
    if (location.search !== '?closes') return
    history.pushState(null, '', '/invoices')
    setClosed(true)
  }
  return isClosed ? 'All invoices' : createElement(Invoice, { onPaid })
}

createRoot(document.querySelector('main')).render(createElement(App))
