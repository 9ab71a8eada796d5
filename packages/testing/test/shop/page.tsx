import { ToolProvider } from '@toolmount/react'
import { createTestAgent } from '@toolmount/testing'
import { createRoot } from 'react-dom/client'
import { Shop } from './Shop.js'

window.createTestAgent = createTestAgent

const price = Number(new URLSearchParams(location.search).get('price') ?? 4)

createRoot(document.querySelector('main')).render(
  <ToolProvider>
    <Shop price={price} />
  </ToolProvider>,
)
