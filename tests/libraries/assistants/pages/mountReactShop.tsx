import { ToolProvider, useDraft, useNavigationTool, useTool } from '@toolmount/react'
import { StrictMode, useState } from 'react'
import { createRoot } from 'react-dom/client'
import { orderDraft, pages, searchTool, toLines } from './shop.js'

function Checkout() {
  return <h1>Checkout {useDraft(orderDraft).values?.item}</h1>
}

function Chat({ useChat }) {
  const { messages, error, send, stop, regenerate } = useChat()
  return (
    <form action={(data) => void send(data.get('text'))}>
      <ol>
        {toLines(messages).map((line, at) => (
          <li key={at}>{line}</li>
        ))}
      </ol>
      {error && <p role="alert">{error.message}</p>}
      <input name="text" aria-label="Message" />
      <button>Send</button>
      <button type="button" onClick={() => stop()}>
        Stop
      </button>
      <button type="button" onClick={() => regenerate()}>
        Regenerate
      </button>
    </form>
  )
}

function Pages({ path, navigate }) {
  useNavigationTool({ pages, navigate })
  useTool(searchTool)
  return path === '/checkout' ? <Checkout /> : <h1>Shop</h1>
}

function Shop({ useChat }) {
  const [path, setPath] = useState('/')
  const [, setRenders] = useState(0)
  window.rerender = () => setRenders((count) => count + 1)
  function navigate(to) {
    history.pushState(null, '', to)
    setPath(to)
  }
  return (
    <ToolProvider location={path}>
      <Pages path={path} navigate={navigate} />
      <Chat useChat={useChat} />
    </ToolProvider>
  )
}

/** `useChat` gives `{ messages, error, send, stop, regenerate }`. */
export const mountReactShop = (useChat) =>
  createRoot(document.querySelector('main')).render(
    <StrictMode>
      <Shop useChat={useChat} />
    </StrictMode>,
  )
