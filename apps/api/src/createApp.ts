import { Hono } from 'hono'
import { secureHeaders } from 'hono/secure-headers'
import type { AssistantSettings } from './assistant/settings.js'
import { bistroRoutes } from './bistro/bistroRoutes.js'
import type { Database } from './database/openDatabase.js'
import { deskRoutes } from './desk/deskRoutes.js'
import { sendError } from './http/ApiError.js'
import { guardSite } from './http/guardSite.js'
import type { SiteEnv } from './http/SiteEnv.js'

type SiteName = 'desk' | 'bistro'

/** Each site's routes, served under `/api/<name>`. */
const sites: [SiteName, Hono<SiteEnv>][] = [
  ['desk', deskRoutes],
  ['bistro', bistroRoutes],
]

export interface AppOptions {
  /** Where each site's pages are served. Requests from any other origin are refused. */
  origins: Record<SiteName, string>
  requestsPerMinute?: number
  /** Without it the desk has no assistant. */
  assistant?: AssistantSettings
}

export function createApp(
  db: Database,
  { origins, requestsPerMinute = 600, assistant }: AppOptions,
): Hono {
  const app = new Hono()
  app.use(secureHeaders())
  app.onError(sendError)
  app.notFound((c) => c.json({ code: 'not_found', error: 'There is no such endpoint.' }, 404))
  for (const [name, routes] of sites) {
    const site = { name, origin: origins[name], assistant }
    app.route(`/api/${name}`, guardSite({ db, site, requestsPerMinute }).route('/', routes))
  }
  return app
}
