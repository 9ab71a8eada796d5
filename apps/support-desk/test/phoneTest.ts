import { poorLink } from '../../../tests/e2e/poorLink.js'
import { test as deskTest } from './deskTest.js'

/** The desk on a phone with a touch screen, behind a slow link. */
export const test = deskTest.extend({
  viewport: { width: 360, height: 640 },
  hasTouch: true,
  isMobile: true,
  link: [async ({ page }, use) => use(await poorLink(page)), { auto: true }],
})

export const postRefund = /POST .*refunds$/
export const postRequest = /POST .*support-requests$/
export const getTicket = /GET .*tickets\/\d+$/
export const checkKey = /GET .*commits/

/** The refund's button names its amount too. */
export const button = (page, name) =>
  page.getByRole('button', { name: new RegExp(`^${name}( of €.*)?$`) })
export const discardButton = (page, title) =>
  button(page.getByRole('form', { name: title }), 'Discard')
export const anchor = (page, name) => page.getByRole('link', { name, exact: true })
export const amountField = (page) => page.getByLabel('Amount in euros')
export const orderCard = (page) => page.getByRole('region', { name: 'Order' })

export const paid = async (demo) =>
  (await demo.db.all('SELECT amount_cents FROM desk_refunds ORDER BY id')).map(
    (row) => row.amount_cents,
  )

/** The desk's forms that send. `fill(page, n)` writes the nth text, and `saved` gives those numbers back. */
export const forms = [
  {
    name: 'refund',
    title: 'Refund',
    path: '/tickets/1',
    post: postRefund,
    send: 'Send refund',
    done: /Refunded €/,
    field: amountField,
    nameOf: (n) => `the refund of €${n}.00 to Hannah Weber for order 1001`,
    async fill(page, n) {
      await amountField(page).fill(String(n))
      await page.getByLabel('Reason').fill('Goodwill')
    },
    saved: async (demo) => (await paid(demo)).map((cents) => cents / 100),
  },
  {
    name: 'support request',
    title: 'Contact support',
    path: '/help',
    post: postRequest,
    send: 'Send request',
    done: /Sent as request #/,
    field: (page) => page.getByLabel('Subject'),
    nameOf: (n) => `the request “${n}”`,
    async fill(page, n) {
      await page.getByLabel('Subject').fill(String(n))
      await page.getByLabel('Details').fill('Since Monday.')
    },
    saved: async (demo) =>
      (await demo.db.all('SELECT subject FROM desk_support_requests ORDER BY id')).map((row) =>
        Number(row.subject),
      ),
  },
  {
    name: 'reply',
    title: 'Reply',
    path: '/tickets/1',
    post: /POST .*replies$/,
    send: 'Send reply',
    done: /Replied to Hannah Weber/,
    field: (page) => page.getByLabel('Your message'),
    nameOf: (n) => `the reply “${n}” to Hannah Weber`,
    fill: (page, n) => page.getByLabel('Your message').fill(String(n)),
    saved: async (demo) =>
      (await demo.db.all("SELECT body FROM desk_messages WHERE user_id = 'maya' ORDER BY id")).map(
        (row) => Number(row.body),
      ),
  },
]
