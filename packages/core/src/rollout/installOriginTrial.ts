import { detectHost } from '../host/detectHost.js'

/**
 * Turns WebMCP on with an origin-trial token, and offers the tools that are already mounted.
 * With no token, or on a server, it does nothing.
 */
export function installOriginTrial(token: string | undefined): void {
  const content = token?.replace(/\s/g, '')
  if (!content || typeof document === 'undefined') return
  const installed = document.querySelectorAll<HTMLMetaElement>('meta[http-equiv="origin-trial" i]')
  if (![...installed].some((meta) => meta.content === content)) {
    const meta = Object.assign(document.createElement('meta'), {
      httpEquiv: 'origin-trial',
      content,
    })
    document.head.append(meta)
  }
  detectHost()
}
