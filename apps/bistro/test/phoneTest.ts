import { demoTest } from '../../../tests/e2e/demoTest.js'
import { poorLink } from '../../../tests/e2e/poorLink.js'

/** The bistro on a phone, behind a link with delay. An error in the page fails the test. */
export const test = demoTest('bistro').extend<{ link: Awaited<ReturnType<typeof poorLink>> }>({
  viewport: { width: 375, height: 667 },
  hasTouch: true,
  link: [
    async ({ page }, use) => {
      const errors = []
      page.on('pageerror', (error) => errors.push(error.message))
      await use(await poorLink(page, { delayMs: 60 }))
      test.expect(errors).toEqual([])
    },
    { auto: true },
  ],
})

export const postOrder = /POST .*orders/
export const postBooking = /POST .*bookings/
