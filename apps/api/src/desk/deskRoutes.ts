import { Hono } from 'hono'
import { assistantRoutes } from '../assistant/assistantRoutes.js'
import { commitRoutes } from '../http/commitRoutes.js'
import type { SiteEnv } from '../http/SiteEnv.js'
import { passkeyRoutes } from './passkeyRoutes.js'
import { refundRoutes } from './refundRoutes.js'
import { requireUser } from './requireUser.js'
import { sessionRoutes } from './sessionRoutes.js'
import { supportRequestRoutes } from './supportRequestRoutes.js'
import { ticketRoutes } from './ticketRoutes.js'

export const deskRoutes = new Hono<SiteEnv>()

deskRoutes
  .route('/session', sessionRoutes)
  // Every route below needs a signed-in user.
  .use(...requireUser)
  .route('/tickets', ticketRoutes)
  .route('/orders/:id/refunds', refundRoutes)
  .route('/commits', commitRoutes)
  .route('/assistant', assistantRoutes)
  .route('/passkey', passkeyRoutes)
  .route('/support-requests', supportRequestRoutes)
