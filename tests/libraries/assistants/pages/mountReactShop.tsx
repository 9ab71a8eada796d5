import { ToolProvider, useDraft, useNavigationTool, useTools } from '@toolmount/react'
import { StrictMode, useState } from 'react'
import { createRoot } from 'react-dom/client'
import { expose, orderDraft, pages, shopTools, toLines } from './shop.js'

function Checkout() {
  return <h1>Checkout {useDraft(orderDraft).values?.item}</h1>
}

function Pages({ path, navigate }) {
  useNavigationTool({ pages, navigate })
  useTools(shopTools)
  return path === '/checkout' ? <Checkout /> : <h1>Shop</h1>
}

function Shop({ Chat }) {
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
      <Chat />
    </ToolProvider>
  )
}

export const mountShopWith = (Chat) =>
  createRoot(document.querySelector('main')).render(
    <StrictMode>
      <Shop Chat={Chat} />
    </StrictMode>,
  )

/** `useAssistant` gives what `expose` takes. */
export const mountReactShop = (useAssistant) =>
  mountShopWith(function Chat() {
    const { messages, error, status } = expose(useAssistant())
    return (
      <>
        <ol>
          {toLines(messages).map((line, at) => (
            <li key={at}>{line}</li>
          ))}
        </ol>
        {error && <p role="alert">{error.message}</p>}
        <output>{status}</output>
      </>
    )
  })
