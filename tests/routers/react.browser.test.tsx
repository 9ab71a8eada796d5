import * as tanstack from '@tanstack/react-router'
import { render } from '@testing-library/react/pure'
import { ToolProvider, useTool, useTools } from '@toolmount/react'
import { lazy, startTransition, StrictMode, Suspense, useEffect, useState } from 'react'
import * as rr from 'react-router'
import { RouterProvider } from 'react-router/dom'
import {
  download,
  navigationSuite,
  navigationTools,
  pageIds,
  pageTool,
} from './navigation.suite.js'

const pageOf = (id) =>
  function Page() {
    useTool(pageTool(id))
    return <h1>Page {id}</h1>
  }
const lazyPages = () => pageIds.map((id) => lazy(() => download({ default: pageOf(id) })))
const show = (element) => render(element, { wrapper: StrictMode }).unmount

function Navigation(actions) {
  useTools(navigationTools(actions))
  return null
}

navigationSuite('BrowserRouter', () => {
  const pages = lazyPages()
  function App() {
    const navigate = rr.useNavigate()
    return (
      <ToolProvider location={rr.useLocation().pathname}>
        <Navigation open={navigate} go={navigate} />
        <Suspense>
          <rr.Routes>
            {pages.map((Page, id) => (
              <rr.Route key={id} path={`/p${id}/:slug`} element={<Page />} />
            ))}
          </rr.Routes>
        </Suspense>
      </ToolProvider>
    )
  }
  return show(
    <rr.BrowserRouter>
      <App />
    </rr.BrowserRouter>,
  )
})

navigationSuite("react-router's data router", () => {
  function Root() {
    const navigate = rr.useNavigate()
    return (
      <ToolProvider location={rr.useLocation().pathname}>
        <Navigation open={navigate} go={navigate} />
        <rr.Outlet />
      </ToolProvider>
    )
  }
  const children = pageIds.map((id) => ({
    path: `/p${id}/:slug`,
    lazy: () => download({ Component: pageOf(id) }),
  }))
  const router = rr.createBrowserRouter([
    { Component: Root, HydrateFallback: () => null, children },
  ])
  const unmount = show(<RouterProvider router={router} />)
  return () => (unmount(), router.dispose())
})

navigationSuite('TanStack Router', () => {
  function Root() {
    const router = tanstack.useRouter()
    return (
      <ToolProvider location={tanstack.useLocation().pathname}>
        <Navigation open={(href) => router.navigate({ href })} go={router.history.go} />
        <tanstack.Outlet />
      </ToolProvider>
    )
  }
  const root = tanstack.createRootRoute({ component: Root })
  const routes = pageIds.map((id) =>
    tanstack.createRoute({
      getParentRoute: () => root,
      path: `/p${id}/$slug`,
      component: tanstack.lazyRouteComponent(() => download({ default: pageOf(id) })),
    }),
  )
  const router = tanstack.createRouter({ routeTree: root.addChildren(routes) })
  const unmount = show(<tanstack.RouterProvider router={router} />)
  return () => (unmount(), router.history.destroy())
})

navigationSuite('no router', () => {
  const pages = lazyPages()
  function App() {
    const [path, setPath] = useState(location.pathname)
    const follow = () => startTransition(() => setPath(location.pathname))
    useEffect(() => {
      addEventListener('popstate', follow)
      return () => removeEventListener('popstate', follow)
    }, [])
    const Page = pages[parseInt(path.slice(2))]
    const open = (to) => (history.pushState(null, '', to), follow())
    return (
      <ToolProvider>
        <Navigation open={open} go={(by) => history.go(by)} />
        <Suspense>
          <Page />
        </Suspense>
      </ToolProvider>
    )
  }
  return show(<App />)
})
