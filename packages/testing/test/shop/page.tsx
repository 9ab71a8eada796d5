import { getRegistry } from '@toolmount/core/binding'
import { limitToolList, ToolProvider } from '@toolmount/react'
import { createTestAgent } from '@toolmount/testing'
import { createRoot } from 'react-dom/client'
import { Shop } from './Shop.js'

window.createTestAgent = createTestAgent

window.declare = (name) =>
  getRegistry().register({ name, description: 'Reads.', effect: 'read', execute: () => ({ name }) })

const query = new URLSearchParams(location.search)
const price = Number(query.get('price') ?? 4)
if (query.has('changes')) limitToolList({ changes: Number(query.get('changes')) })

createRoot(document.querySelector('main')).render(
  <ToolProvider>
    <Shop price={price} />
  </ToolProvider>,
)
