import { createRegistry, toolmount } from '@toolmount/vue'
import { createPinia } from 'pinia'
import type { Plugin } from 'vue'
import { createRouter, createWebHistory } from 'vue-router'
import MenuPage from './menu/MenuPage.vue'
import NotFoundPage from './shell/NotFoundPage.vue'

/** Tests pass a registry of their own, so that each starts with an empty journal. */
export function createPlugins(registry = createRegistry({ storage: sessionStorage })): Plugin[] {
  const router = createRouter({
    history: createWebHistory(),
    scrollBehavior: (_to, _from, saved) => saved ?? { top: 0 },
    routes: [
      { path: '/', name: 'menu', component: MenuPage },
      { path: '/book', name: 'booking', component: () => import('./booking/BookingPage.vue') },
      { path: '/visits', name: 'visits', component: () => import('./visits/VisitsPage.vue') },
      { path: '/:unknown(.*)', name: 'not_found', component: NotFoundPage },
    ],
  })
  return [
    createPinia(),
    router,
    toolmount({ registry, location: () => router.currentRoute.value.path }),
  ]
}
