import { defineNuxtPlugin, useRoute } from '#imports'
import { toolmount } from '@toolmount/vue'

export default defineNuxtPlugin(({ vueApp }) => {
  // Unlike the router's, Nuxt's route changes only when the new page is on screen.
  const route = useRoute()
  vueApp.use(toolmount({ location: () => route.path }))
})
