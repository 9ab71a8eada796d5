import { ToolProvider, useNavigationTool, useTool } from '@toolmount/react'
import { createRoot } from 'react-dom/client'
import * as rr from 'react-router'
import { RouterProvider } from 'react-router/dom'
import { base, download, mode, pages, questionRole, slowLoader, tools } from './shared.js'

const pageOf = (name) => () => (useTool(tools[name]), (<h1>{name}</h1>))

function Editor() {
  useTool(tools.editor)
  const { state, proceed } = rr.useBlocker(true)
  const leave = <button onClick={() => proceed()}>Leave</button>
  return state === 'blocked' && <div role={questionRole}>{leave}</div>
}

function Layout() {
  useNavigationTool({ pages, navigate: rr.useNavigate() })
  return <rr.Outlet />
}

const Root = () => (
  <ToolProvider location={rr.useLocation().pathname}>
    <Layout />
  </ToolProvider>
)

const children = [
  { index: true, Component: pageOf('home') },
  { path: 'tickets', Component: pageOf('tickets') },
  { path: 'tickets/:id', Component: pageOf('ticket') },
  { path: 'reports', lazy: () => download({ Component: pageOf('reports') }) },
  { path: 'slow', loader: slowLoader, Component: pageOf('slow') },
  { path: 'settings', element: <rr.Navigate to="/settings/profile" replace /> },
  { path: 'settings/profile', Component: pageOf('profile') },
  { path: 'admin', loader: () => rr.redirect('/sign-in') },
  { path: 'sign-in', Component: pageOf('signIn') },
  { path: 'editor', Component: Editor },
]
const create = mode === 'hash mode' ? rr.createHashRouter : rr.createBrowserRouter
const router = create([{ Component: Root, children }], { basename: base })
createRoot(document.querySelector('main')).render(<RouterProvider router={router} />)
