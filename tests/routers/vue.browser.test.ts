import { render } from '@testing-library/vue'
import { toolmount, useTool, useTools } from '@toolmount/vue'
import { defineAsyncComponent, h, onUnmounted, ref } from 'vue'
import { createRouter, createWebHashHistory, createWebHistory, RouterView } from 'vue-router'
import {
  download,
  navigationSuite,
  navigationTools,
  pageIds,
  pageTool,
} from './navigation.suite.js'

const pageOf = (id) => ({
  setup() {
    useTool(pageTool(id))
    return () => h('h1', `Page ${id}`)
  },
})

const withRouter = (createHistory, guard?) => () => {
  const router = createRouter({
    history: createHistory(),
    routes: pageIds.map((id) => ({ path: `/p${id}/:slug`, component: () => download(pageOf(id)) })),
  })
  if (guard) router.beforeEach(guard)
  // Behind a guard, `push` must be called on the router for the plugin to see it.
  const open = guard ? (to) => router.push(to) : router.push
  const App = {
    setup() {
      useTools(navigationTools({ open, go: router.go }))
      return () => h(RouterView)
    },
  }
  const plugins = [router, toolmount({ location: () => router.currentRoute.value.path })]
  const { unmount } = render(App, { global: { plugins } })
  return () => (unmount(), router.options.history.destroy())
}

navigationSuite('vue-router in history mode', withRouter(createWebHistory))
navigationSuite('vue-router in hash mode', withRouter(createWebHashHistory), '/#/p0/start')

navigationSuite(
  'vue-router behind an async guard',
  withRouter(createWebHistory, () => download(true)),
)

navigationSuite('no router and no plugin', () => {
  const pages = pageIds.map((id) => defineAsyncComponent(() => download(pageOf(id))))
  return render({
    setup() {
      const path = ref(location.pathname)
      const follow = () => (path.value = location.pathname)
      addEventListener('popstate', follow)
      onUnmounted(() => removeEventListener('popstate', follow))
      const open = (to) => (history.pushState(null, '', to), follow())
      useTools(navigationTools({ open, go: (by) => history.go(by) }))
      return () => h(pages[parseInt(path.value.slice(2))])
    },
  }).unmount
})
