import { toolmount } from '@toolmount/vue'
import { createSSRApp } from 'vue'
import { renderToString } from 'vue/server-renderer'
import App from './App.vue'

export const render = () => renderToString(createSSRApp(App).use(toolmount()))
