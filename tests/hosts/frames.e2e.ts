import { expect } from '@playwright/test'
import { addFrame, listedIn, statusIn, test } from './siteTest.js'

const callAt = (page, origin, name) =>
  page.evaluate(
    ([origin, name]) =>
      fixture.tools.find((tool) => tool.origin === origin && tool.name === name).call({ n: 1 }),
    [origin, name],
  )

for (const binding of ['React', 'Vue']) {
  test.describe(binding, () => {
    async function open(page, { top, other }, change = {}) {
      const all = { allow: 'tools', exposedTo: [top.origin], fromOrigins: [other.origin] }
      const { allow, exposedTo, fromOrigins, name = 'framed' } = { ...all, ...change }
      await page.goto(top.url({ binding, fromOrigins }))
      await expect.poll(() => listedIn(page)).toEqual(['top'])
      return addFrame(page, other.url({ binding, name, exposedTo }), allow)
    }

    test("with allow, exposedTo and fromOrigins, a frame's tool answers", async ({
      page,
      sites,
    }) => {
      const frame = await open(page, sites)
      await expect.poll(() => listedIn(page)).toEqual(['framed', 'top'])
      const { origin } = sites.other
      expect(await callAt(page, origin, 'framed')).toEqual({ ranAt: origin, input: { n: 1 } })
      expect(await listedIn(frame)).toEqual(['framed'])
    })

    for (const [lack, change] of Object.entries({
      allow: { allow: '' },
      exposedTo: { exposedTo: undefined },
      fromOrigins: { fromOrigins: undefined },
      'this origin in exposedTo': { exposedTo: ['https://a.example'] },
      'that origin in fromOrigins': { fromOrigins: ['https://a.example'] },
    })) {
      test(`without ${lack}, it is not listed`, async ({ page, sites }) => {
        const frame = await open(page, sites, change)
        await expect
          .poll(() => statusIn(frame))
          .toMatchObject(
            lack === 'allow'
              ? { registered: false, error: expect.stringContaining('permissions policy') }
              : { registered: true },
          )
        // A call lists the tools again, after the frame has had its answer.
        await callAt(page, sites.top.origin, 'top')
        expect(await listedIn(page)).toEqual(['top'])
      })
    }

    test('tools of one name in two frames stay apart', async ({ page, sites }) => {
      await open(page, sites, { name: 'top' })
      await expect.poll(() => listedIn(page)).toEqual(['top', 'top'])
      for (const { origin } of [sites.top, sites.other]) {
        expect(await callAt(page, origin, 'top')).toMatchObject({ ranAt: origin })
      }
    })

    test('a same-origin frame needs none of the three', async ({ page, sites }) => {
      await page.goto(sites.top.url({ binding }))
      await addFrame(page, sites.top.url({ binding, name: 'framed' }))
      await expect.poll(() => listedIn(page)).toEqual(['framed', 'top'])
    })

    for (const [event, leave] of Object.entries({
      'is removed': (page) => page.locator('iframe').evaluate((frame) => frame.remove()),
      navigates: (page) => page.frames()[1].goto('about:blank'),
    })) {
      test(`its tools go when the frame ${event}`, async ({ page, sites }) => {
        await open(page, sites)
        await expect.poll(() => listedIn(page)).toEqual(['framed', 'top'])
        await leave(page)
        await expect.poll(() => listedIn(page)).toEqual(['top'])
      })
    }
  })
}
