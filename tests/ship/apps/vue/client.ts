import { toolmount } from '@toolmount/vue'
import { createApp, createSSRApp } from 'vue'
import App from './App.vue'

const container = document.getElementById('app')!
const create = container.hasChildNodes() ? createSSRApp : createApp
create(App).use(toolmount()).mount(container)
