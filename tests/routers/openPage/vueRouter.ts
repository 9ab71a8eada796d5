import { toolmount, useNavigationTool, useTool } from '@toolmount/vue'
import { createApp, h, ref } from 'vue'
import * as vr from 'vue-router'
import { base, download, mode, pages, questionRole, slowLoader, tools } from './shared.js'

const pageOf = (name) => ({
  setup() {
    useTool(tools[name])
    // A guard that lets the navigation through must not make a slow page look blocked.
    vr.onBeforeRouteLeave(async () => true)
    return () => h('h1', name)
  },
})

const Editor = {
  setup() {
    useTool(tools.editor)
    const answer = ref()
    vr.onBeforeRouteLeave(() => new Promise((resolve) => (answer.value = resolve)))
    const leave = () => h('button', { onClick: () => answer.value(true) }, 'Leave')
    return () => answer.value && h('div', { role: questionRole }, leave())
  },
}

const router = vr.createRouter({
  history: mode === 'hash mode' ? vr.createWebHashHistory() : vr.createWebHistory(base),
  routes: [
    { path: '/', component: pageOf('home') },
    { path: '/tickets', component: pageOf('tickets') },
    { path: '/tickets/:id', component: pageOf('ticket') },
    { path: '/reports', component: () => download(pageOf('reports')) },
    { path: '/slow', component: pageOf('slow') },
    { path: '/settings', redirect: '/settings/profile' },
    { path: '/settings/profile', component: pageOf('profile') },
    { path: '/admin', component: pageOf('home'), beforeEnter: () => '/sign-in' },
    { path: '/sign-in', component: pageOf('signIn') },
    { path: '/editor', component: Editor },
  ],
})
router.beforeEach(async ({ path }) => void (path === '/slow' && (await slowLoader())))

createApp({
  setup() {
    useNavigationTool({ pages, navigate: (path) => router.push(path) })
    return () => h(vr.RouterView)
  },
})
  .use(router)
  .use(toolmount({ location: () => router.currentRoute.value.path }))
  .mount('main')
