// Ticket 1 is on screen while a slow loader fetches the next page.
import * as tanstack from '@tanstack/react-router'
import { render } from '@testing-library/react/pure'
import { render as renderVue } from '@testing-library/vue'
import * as react from '@toolmount/react'
import { createTestAgent } from '@toolmount/testing'
import * as vue from '@toolmount/vue'
import { StrictMode } from 'react'
import * as rr from 'react-router'
import { RouterProvider } from 'react-router/dom'
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { h } from 'vue'
import { createRouter, createWebHistory, RouterView, useRoute } from 'vue-router'
import * as z from 'zod'
import { gated, untilArrived } from '../commit/support.js'
import { call, expectTools } from '../support/agent.js'

const start = location.href
let unmount
afterEach(() => {
  unmount()
  history.replaceState(null, '', start)
})

/** The dialog names the ticket on screen, and the handlers act on the route's. */
function useTicket(binding, shown, { server, form }) {
  const commit = {
    description: 'Acts on the ticket.',
    confirm: () => `Ticket ${shown()}`,
    execute: (_, { params }) => server(params.id),
  }
  binding.useTool({ ...commit, name: 'delete_ticket', effect: 'commit', route: '/tickets/:id' })
  form.current = binding.useDraft({
    schema: z.object({ message: z.string() }),
    route: '/tickets/:id',
    prepare: { name: 'prepare_reply', description: 'Drafts a reply.' },
    commit: { ...commit, name: 'send_reply' },
  })
}

const withTanStack = (useLocation) => (app) => {
  const root = tanstack.createRootRoute({
    component: () => (
      <react.ToolProvider registry={app.registry} location={useLocation()}>
        <tanstack.Outlet />
      </react.ToolProvider>
    ),
  })
  const ticket = tanstack.createRoute({
    getParentRoute: () => root,
    path: '/tickets/$id',
    loader: ({ params }) => app.load(params.id),
    component: function Ticket() {
      const { id } = ticket.useParams()
      useTicket(react, () => id, app)
      return <h1>{id}</h1>
    },
  })
  const help = tanstack.createRoute({ getParentRoute: () => root, path: '/help', loader: app.load })
  const router = tanstack.createRouter({ routeTree: root.addChildren([ticket, help]) })
  const view = render(<tanstack.RouterProvider router={router} />, { wrapper: StrictMode })
  unmount = () => (view.unmount(), router.history.destroy())
  return (href) => void router.navigate({ href })
}

const routers = {
  'TanStack Router, with useLocation': withTanStack(() => tanstack.useLocation().pathname),
  'TanStack Router, with the location on screen': withTanStack(() =>
    tanstack.useRouterState({
      select: ({ status, matches, location }) =>
        (status === 'pending' && matches.at(-1)?.pathname) || location.pathname,
    }),
  ),
  "react-router's data router"(app) {
    const Root = () => (
      <react.ToolProvider registry={app.registry} location={rr.useLocation().pathname}>
        <rr.Outlet />
      </react.ToolProvider>
    )
    function Ticket() {
      const { id } = rr.useParams()
      useTicket(react, () => id, app)
      return <h1>{id}</h1>
    }
    const loader = async ({ params }) => (await app.load(params.id)) ?? null
    const children = [
      { path: '/tickets/:id', Component: Ticket, loader },
      { path: '/help', Component: () => null, loader },
    ]
    const router = rr.createBrowserRouter([
      { Component: Root, HydrateFallback: () => null, children },
    ])
    const view = render(<RouterProvider router={router} />, { wrapper: StrictMode })
    unmount = () => (view.unmount(), router.dispose())
    return (to) => void router.navigate(to)
  },
  'vue-router'(app) {
    const Ticket = {
      setup() {
        const route = useRoute()
        useTicket(vue, () => route.params.id, app)
        return () => h('h1', route.params.id)
      },
    }
    const routes = [
      { path: '/tickets/:id', component: Ticket },
      { path: '/help', component: { render: () => null } },
    ]
    const router = createRouter({ history: createWebHistory(), routes })
    router.beforeEach(({ params }) => app.load(params.id))
    const location = () => router.currentRoute.value.path
    const plugins = [vue.toolmount({ registry: app.registry, location }), router]
    const view = renderVue({ render: () => h(RouterView) }, { global: { plugins } })
    unmount = () => (view.unmount(), router.options.history.destroy())
    return (to) => void router.push(to)
  },
}

describe.each(Object.entries(routers))('%s', (_, mount) => {
  async function openTicketOne() {
    history.replaceState(null, '', '/tickets/1')
    const [loader, asked, server] = [gated(), vi.fn(() => true), vi.fn()]
    const load = (id) => (id === '1' ? undefined : loader())
    const app = { registry: react.createRegistry({ confirm: asked }), load, server, form: {} }
    const navigate = mount(app)
    await expectTools('delete_ticket', 'prepare_reply', 'send_reply')
    const startLoading = (to) => (navigate(to), loader.next())
    return { ...app, asked, startLoading }
  }

  async function callDelete() {
    const result = call('delete_ticket')
    await untilArrived(1)
    return { result }
  }

  test("an agent's commit waits, and asks about the page that arrived", async () => {
    const { asked, server, startLoading } = await openTicketOne()
    const loading = await startLoading('/tickets/2')
    const { result } = await callDelete()
    expect(document.querySelector('h1').textContent).toBe('1')
    expect(asked).not.toHaveBeenCalled()
    loading.resolve()
    expect(await result).toEqual({ ok: true })
    expect(asked.mock.calls.map(([{ title }]) => title)).toEqual(['Ticket 2'])
    expect(server.mock.calls).toEqual([['2']])
  })

  test('it is cancelled if the page that arrived has no such tool', async () => {
    const { asked, startLoading } = await openTicketOne()
    const loading = await startLoading('/help')
    const { result } = await callDelete()
    loading.resolve()
    expect(await result).toMatchObject({ code: 'cancelled' })
    expect(asked).not.toHaveBeenCalled()
  })

  test("the person's commit does not wait, and is for the page on screen", async () => {
    const { form, server, startLoading } = await openTicketOne()
    form.current.edit({ message: 'Thanks!' })
    const loading = await startLoading('/tickets/2')
    expect(await form.current.commit()).toEqual({ ok: true })
    loading.resolve()
    await expect.poll(() => document.querySelector('h1').textContent).toBe('2')
    form.current.edit({ message: 'Thanks!' })
    expect(await form.current.commit()).toEqual({ ok: true })
    expect(server.mock.calls).toEqual([['1'], ['2']])
  })
})

test("with no provider, an agent's commit waits for TanStack Router too", async () => {
  history.replaceState(null, '', '/tickets/1')
  const [loader, server] = [gated(), vi.fn()]
  const agent = createTestAgent()
  onTestFinished(() => agent.dispose())
  const root = tanstack.createRootRoute()
  const ticket = tanstack.createRoute({
    getParentRoute: () => root,
    path: '/tickets/$id',
    loader: ({ params }) => (params.id === '1' ? undefined : loader()),
    component: function Ticket() {
      const { id } = ticket.useParams()
      useTicket(react, () => id, { server, form: {} })
      return <h1>{id}</h1>
    },
  })
  const router = tanstack.createRouter({ routeTree: root.addChildren([ticket]) })
  const view = render(<tanstack.RouterProvider router={router} />)
  unmount = () => (view.unmount(), router.history.destroy())
  await expectTools('delete_ticket', 'prepare_reply', 'send_reply')

  void router.navigate({ href: '/tickets/2' })
  const loading = await loader.next()
  const result = agent.call('delete_ticket')
  await call('prepare_reply', {})
  loading.resolve()
  expect(await agent.confirmation()).toMatchObject({ title: 'Ticket 2' })
  await agent.approve()
  expect(await result).toEqual({ ok: true })
  expect(server.mock.calls).toEqual([['2']])
})
