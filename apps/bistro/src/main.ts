import { limitToolList } from '@toolmount/vue'
import { createApp } from 'vue'
import { createPlugins } from './createPlugins.js'
import AppShell from './shell/AppShell.vue'
import './styles.css'

// Some hosts switch WebMCP off for a page whose tool list has changed too often.
limitToolList()

const app = createApp(AppShell)
for (const plugin of createPlugins()) app.use(plugin)
app.mount('#app')

// The inspector ships in this demo's production build, so that anyone can try the tools by hand.
const { mountDevtools } = await import('@toolmount/devtools')
mountDevtools()
