import { test as base } from '@playwright/test'
import type { LimitOptions } from '../LimitCheck.js'
import { connectAgent, type PlaywrightAgent } from './connectAgent.js'

const SWITCH = '--enable-features='

/** Chromium reads only the last such switch, so the project's own features are repeated in it. */
function withWebMcp(args: string[] = []): string[] {
  const own = args.findLast((arg) => arg.startsWith(SWITCH))
  return [...args, own ? `${own},WebMCP` : `${SWITCH}WebMCP`]
}

/** Playwright's `test`, with WebMCP switched on and an `agent` for the `page`. */
export const test = base.extend<{ agent: PlaywrightAgent; hostLimits: LimitOptions['hostLimits'] }>(
  {
    hostLimits: [false, { option: true }],
    launchOptions: [
      ({ launchOptions }, use) => use({ ...launchOptions, args: withWebMcp(launchOptions.args) }),
      { scope: 'worker' },
    ],
    async agent({ page, hostLimits }, use) {
      const agent = await connectAgent(page, { hostLimits })
      await use(agent)
      await agent.dispose()
    },
  },
)
