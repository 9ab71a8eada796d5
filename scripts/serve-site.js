import { fileURLToPath } from 'node:url'
import { preview } from 'vite'

const folders = { desk: 'support-desk', bistro: 'bistro' }

/** The API accepts one origin for each site, and a passkey needs a host name. */
function toLocalhost({ headers, url, socket }, response, next) {
  if (!/^(127\.0\.0\.1|\[::1]):/.test(headers.host) || !url.startsWith('/')) return next()
  response.writeHead(307, { location: `http://localhost:${socket.localPort}${url}` }).end()
}

/** Serves one built demo on localhost, with `/api` passed on to the API. */
export function serveSite(site, { port, apiUrl }) {
  return preview({
    configFile: false,
    logLevel: 'silent',
    root: fileURLToPath(new URL(`../apps/${folders[site]}`, import.meta.url)),
    plugins: [
      {
        name: 'one-origin',
        configurePreviewServer: (server) => void server.middlewares.use(toLocalhost),
      },
    ],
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
