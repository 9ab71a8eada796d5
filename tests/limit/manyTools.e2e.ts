import { expect, test } from '@playwright/test'
import { seededRandom } from '../e2e/seededRandom.js'
import { serveBundle } from '../e2e/serveBundle.js'
import { agentOn, countingHost } from './countingHost.js'

const seed = Number(process.env.SEED ?? 1)

let app
test.beforeAll(async () => (app = await serveBundle(new URL('reports.page.tsx', import.meta.url))))
test.afterAll(() => app.close())

test('with no limit, an app with 2,000 tools is switched off @full', async ({ page }) => {
  await page.goto(`${app.origin}?unlimited`)
  const host = countingHost(page, seed)
  await expect.poll(() => host.state.off, { timeout: 60_000 }).toMatch(/tools|bytes/)
  await host.stop()
})

for (const [jobs, mark] of [
  [12, ''],
  [50, ' @full'],
]) {
  test(`an agent does ${jobs} jobs among 2,000 tools while a person clicks about${mark}`, async ({
    page,
  }) => {
    const random = seededRandom(seed)
    await page.goto(app.origin)
    const host = countingHost(page, seed)
    const agent = agentOn(host)
    await expect.poll(host.list).toHaveLength(4)

    const sections = Array.from({ length: jobs }, (_, index) => index + 1)
    let interruptions = 0
    for (const section of sections) {
      const id = random.below(2000)
      expect(await agent.call(`get_report_${id}`)).toEqual({ id })
      for (;;) {
        await agent.call('open_section', { section })
        if (!random.below(4)) await page.getByRole('button', { name: 'Home' }).click()
        const { ok, code } = await agent.call(`star_section_${section}`)
        if (ok) break
        expect(code).toBe('unavailable')
        expect(++interruptions).toBeLessThan(jobs * 2)
      }
    }

    await host.stop()
    expect(host.state).toMatchObject({ off: undefined, changes: 0 })
    expect(await page.evaluate(() => window.stars)).toEqual(sections)
    expect(interruptions).toBeGreaterThan(0)
    // Each section's tool came with the answer that opened it.
    expect(agent.queries.filter((name) => name.startsWith('star'))).toEqual([])
  })
}
