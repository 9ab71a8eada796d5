import vue from '@vitejs/plugin-vue'
import { defaultClientConditions, defineConfig } from 'vite'

export default defineConfig({
  plugins: [vue()],
  // Only for this repository: it takes Toolmount from its sources, so that edits show at once.
  resolve: { conditions: ['@toolmount/source', ...defaultClientConditions] },
  server: { port: 5174, strictPort: true, proxy: { '/api/': 'http://127.0.0.1:5175' } },
})
