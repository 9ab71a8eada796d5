import type { Context } from 'hono'
import type { AssistantSettings } from '../assistant/settings.js'
import type { Database } from '../database/openDatabase.js'

/** What every route of a site finds in `c.var`. */
export interface SiteEnv {
  Variables: {
    db: Database
    site: { name: string; origin: string; assistant?: AssistantSettings }
    /** Whose session this is: a user's id, or a guest's. Set by `requireSession`. */
    subject: string
    /** The request is already in the audit log. */
    audited?: true
  }
}

/** The context of any site's route, whatever further variables that site adds. */
export type SiteContext = Pick<Context<SiteEnv>, 'req' | 'var' | 'header'> & {
  set(key: 'audited', value: true): void
}
