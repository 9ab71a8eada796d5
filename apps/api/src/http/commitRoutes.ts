import { Hono } from 'hono'
import type { CommitStatus } from '../createClient.js'
import { findCommit } from './commitOnce.js'
import type { SiteEnv } from './SiteEnv.js'

/** Lets a page that lost a reply ask what became of its key. Mount it after `requireSession`. */
export const commitRoutes = new Hono<SiteEnv>().get('/:key', async (c) => {
  const commit = await findCommit(c.var.db, c, c.req.param('key'))
  const status: CommitStatus<object> = commit
    ? { saved: true, result: JSON.parse(commit.response) }
    : { saved: false }
  return c.json(status)
})
