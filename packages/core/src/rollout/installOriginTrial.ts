import { detectHost } from '../host/detectHost.js'
import { readTokens } from './readTokens.js'

/**
 * Turns WebMCP on with an origin-trial token, and offers the tools that are already mounted.
 * With no token, or on a server, it does nothing.
 */
export function installOriginTrial(token: string | undefined): void {
  const content = token?.replace(/\s/g, '')
  if (!content || typeof document === 'undefined') return
  if (!readTokens().includes(content)) {
    const meta = Object.assign(document.createElement('meta'), {
      httpEquiv: 'origin-trial',
      content,
    })
    document.head.append(meta)
  }
  detectHost()
}
