// A commit that pays through the HTTP client that the query names, each used as its docs use it.
import { useTool } from '@toolmount/react'
import axios from 'axios'
import { ofetch } from 'ofetch'
import { createElement } from 'react'
import { createRoot } from 'react-dom/client'

const clients = {
  fetch: (body, options) =>
    fetch('/payments', { method: 'POST', body: JSON.stringify(body), ...options }),
  axios: (body, options) => axios.post('/payments', body, options),
  'axios, data': async (body, options) => (await axios.post('/payments', body, options)).data,
  ofetch: (body, options) => ofetch('/payments', { method: 'POST', body, ...options }),
}
const post = clients[new URLSearchParams(location.search).get('client')]

function Invoice() {
  useTool({
    name: 'pay',
    description: 'Pays the invoice.',
    effect: 'commit',
    confirm: ({ amount }) => `Pay ${amount}`,
    execute: (input, { idempotencyKey, signal }) =>
      post(input, { signal, headers: { 'Idempotency-Key': idempotencyKey } }),
  })
}

createRoot(document.querySelector('main')).render(createElement(Invoice))
