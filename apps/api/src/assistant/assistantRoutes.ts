import { Hono } from 'hono'
import { ApiError } from '../http/ApiError.js'
import type { SiteEnv } from '../http/SiteEnv.js'
import { validate } from '../http/validate.js'
import { ChatRequest } from './ChatRequest.js'

export const assistantRoutes = new Hono<SiteEnv>().post(
  '/',
  validate('json', ChatRequest),
  async (c) => {
    const { assistant } = c.var.site
    if (!assistant) throw new ApiError(404, 'not_found', 'This server has no assistant.')
    // Loaded here, so that a server with no assistant starts without the AI SDK.
    const { streamAnswer } = await import('./streamAnswer.js')
    return streamAnswer(assistant, c.req.valid('json'), c.req.raw.signal)
  },
)
