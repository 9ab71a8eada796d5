import * as ts from '@tanstack/react-router'
import { ToolProvider, useNavigationTool, useTool } from '@toolmount/react'
import { createRoot } from 'react-dom/client'
import { base, download, mode, pages, questionRole, slowLoader, tools } from './shared.js'

const pageOf = (name) => () => (useTool(tools[name]), (<h1>{name}</h1>))
const always = () => true

function Editor() {
  useTool(tools.editor)
  const { status, proceed } = ts.useBlocker({ shouldBlockFn: always, withResolver: true })
  const leave = <button onClick={proceed}>Leave</button>
  return status === 'blocked' && <div role={questionRole}>{leave}</div>
}

function Layout() {
  const navigate = ts.useNavigate()
  useNavigationTool({ pages, navigate: (path) => navigate({ to: path }) })
  return <ts.Outlet />
}

const Root = () => (
  <ToolProvider location={ts.useLocation().pathname}>
    <Layout />
  </ToolProvider>
)

const redirectTo = (to) => () => {
  throw ts.redirect({ to })
}
const root = ts.createRootRoute({ component: Root })
const routes = Object.entries({
  '/': { component: pageOf('home') },
  '/tickets': { component: pageOf('tickets') },
  '/tickets/$id': { component: pageOf('ticket') },
  '/reports': { component: ts.lazyRouteComponent(() => download({ default: pageOf('reports') })) },
  '/slow': { loader: slowLoader, component: pageOf('slow'), pendingComponent: () => 'Loading' },
  '/settings': { beforeLoad: redirectTo('/settings/profile') },
  '/settings/profile': { component: pageOf('profile') },
  '/admin': { beforeLoad: redirectTo('/sign-in') },
  '/sign-in': { component: pageOf('signIn') },
  '/editor': { component: Editor },
}).map(([path, options]) => ts.createRoute({ getParentRoute: () => root, path, ...options }))

const router = ts.createRouter({
  routeTree: root.addChildren(routes),
  history: mode === 'hash mode' ? ts.createHashHistory() : ts.createBrowserHistory(),
  basepath: base,
})
createRoot(document.querySelector('main')).render(<ts.RouterProvider router={router} />)
