import { fileURLToPath } from 'node:url'
import { preview } from 'vite'

const folders = { desk: 'support-desk', bistro: 'bistro' }

/** Serves one built demo on localhost, with `/api` passed on to the API. */
export function serveSite(site, { port, apiUrl }) {
  return preview({
    configFile: false,
    logLevel: 'silent',
    root: fileURLToPath(new URL(`../apps/${folders[site]}`, import.meta.url)),
    preview: {
      port,
      strictPort: true,
      cors: false,
      proxy: { '/api/': apiUrl },
      headers: {
        'Content-Security-Policy':
          "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
        'X-Content-Type-Options': 'nosniff',
      },
    },
  })
}
