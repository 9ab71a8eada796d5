import { requestTimeoutMs } from '@toolmount/api/client'
import { createRegistry, toolmount } from '@toolmount/vue'
import { createPinia } from 'pinia'
import type { Component, Plugin } from 'vue'
import { createRouter, createWebHistory } from 'vue-router'
import BasketPage from './basket/BasketPage.vue'
import MenuPage from './menu/MenuPage.vue'
import NotFoundPage from './shell/NotFoundPage.vue'

/** `import()` has no time-out, so on a stalled connection a link would do nothing and say nothing. */
const lazy = (load: () => Promise<Component>) => () =>
  new Promise<Component>((resolve, reject) => {
    const timer = setTimeout(reject, requestTimeoutMs, new Error('The page took too long to load.'))
    load()
      .then(resolve, reject)
      .finally(() => clearTimeout(timer))
  })

/** Tests pass a registry of their own, so that each starts with an empty journal. */
export function createPlugins(registry = createRegistry()): Plugin[] {
  const router = createRouter({
    history: createWebHistory(),
    scrollBehavior: (_to, _from, saved) => saved ?? { top: 0 },
    routes: [
      { path: '/', name: 'menu', component: MenuPage },
      { path: '/basket', name: 'basket', component: BasketPage },
      {
        path: '/book',
        name: 'booking',
        component: lazy(() => import('./booking/BookingPage.vue')),
      },
      { path: '/visits', name: 'visits', component: lazy(() => import('./visits/VisitsPage.vue')) },
      { path: '/:unknown(.*)', name: 'not_found', component: NotFoundPage },
    ],
  })
  return [
    createPinia(),
    router,
    toolmount({ registry, location: () => router.currentRoute.value.path }),
  ]
}
