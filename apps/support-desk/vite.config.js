import react from '@vitejs/plugin-react'
import { defaultClientConditions, defineConfig } from 'vite'

export default defineConfig({
  plugins: [react()],
  // Only for this repository: it takes Toolmount from its sources, so that edits show at once.
  resolve: { conditions: ['@toolmount/source', ...defaultClientConditions] },
  build: {
    rolldownOptions: {
      output: { codeSplitting: { groups: [{ name: 'react', test: /node_modules.react/ }] } },
    },
  },
  server: { port: 5173, strictPort: true, proxy: { '/api/': 'http://127.0.0.1:5175' } },
})
