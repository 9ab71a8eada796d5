import type { Upgrade } from '../database/migrate.js'
import type { Writer } from '../database/openDatabase.js'

// prettier-ignore
const backlog = [
  // Subject, customer, status, priority, assignee, product, cents, message
  ['Wrong colour of fleece', 'Noor Haddad', 'open', 'normal', 'sam', 'Hearth fleece', 85_00, 'I ordered moss green and got navy. Can you swap it before the 14th?'],
  ['Voucher was not accepted', 'Liam Doyle', 'open', 'normal', null, 'Trail socks, three pairs', 36_00, 'WINTER10 was refused at the checkout, so I paid the full price.'],
  ['Walking pole slips under load', 'Greta Olsen', 'open', 'normal', 'sam', 'Cairn walking poles', 79_00, 'The lower lock on one pole gives way whenever I lean on it.'],
  ['Change my delivery address', 'Mateo Ricci', 'open', 'normal', null, 'Drift sleeping mat', 98_00, 'I am moving on Friday. Can the parcel go to my office instead?'],
  ['Invoice needs our VAT number', 'Elise Janssen', 'pending', 'low', 'maya', 'Basecamp tarp', 119_00, 'Our club needs the invoice again, with its VAT number on it.'],
  ['Flask does not keep tea warm', 'Kwame Mensah', 'open', 'low', 'sam', 'Summit flask', 32_00, 'It is lukewarm after two hours, and the outside gets hot.'],
  ['Which gloves for Lapland?', 'Sofia Petrova', 'open', 'low', null, null, 0, 'We go in February and expect minus 25. What would you take?'],
  ['Buckle snapped on the hip belt', 'Declan Byrne', 'open', 'normal', 'sam', 'Traverse 55 backpack', 175_00, 'It broke on the second day out. Do you have a spare?'],
  ['Return sent, no news since', 'Amara Diallo', 'pending', 'normal', 'sam', 'Scree trail shoes', 115_00, 'I posted the shoes back twelve days ago. Have they arrived?'],
  ['Gaiters missing from the parcel', 'Felix Brandt', 'open', 'normal', 'sam', 'Bog gaiters', 44_00, 'The packing slip lists them, but the box held only the map case.'],
  ['Can I collect from the shop?', 'Yara Costa', 'solved', 'low', 'sam', null, 0, 'I live nearby and would rather not wait for the post.'],
  ['Lantern flickers on full power', 'Ivan Horvat', 'open', 'low', null, 'Glow camp lantern', 48_00, 'It is fine on the low setting. New batteries made no difference.'],
  ['Cancel my second order', 'Mei Lin', 'solved', 'normal', 'maya', 'Ember pan set', 54_00, 'I pressed the button twice and got two confirmations.'],
  ['How do I wash a down vest?', 'Rosa Vidal', 'solved', 'low', 'sam', null, 0, 'The label has worn off, and I do not want to ruin it.'],
  ['Gift card shows no balance', 'Anders Holm', 'solved', 'normal', 'maya', null, 0, 'It was a birthday present, and has never been used.'],
  ['Compass has a bubble in it', 'Leila Karimi', 'solved', 'low', 'sam', 'Bearing compass', 29_00, 'It appeared after a flight. Does that affect the needle?'],
] as const

/** Makes a new desk look like one at work. A database that is in use keeps the tickets that it has. */
export async function seedBacklog(tx: Writer, { isNew }: Upgrade) {
  if (!isNew) return
  const account = 'Fernhill Outfitters'
  await tx.run("UPDATE desk_tickets SET assignee_id = 'sam' WHERE id IN (1, 4, 5, 8)")

  for (const [index, ticket] of backlog.entries()) {
    const [subject, customer, status, priority, assignee, product, cents, message] = ticket
    const id = 10 + index
    const orderId = product && 1000 + id
    const openedAt = new Date(Date.now() - id * 7.3 * 60 * 60 * 1000).toISOString()
    if (product) {
      const order = [orderId, account, product, cents]
      await tx.run('INSERT INTO desk_orders VALUES (?, ?, ?, ?)', order)
    }
    const row = [id, account, orderId, subject, customer, status, priority, openedAt, assignee]
    await tx.run('INSERT INTO desk_tickets VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)', row)
    await tx.run(
      'INSERT INTO desk_messages (ticket_id, author, body, sent_at) VALUES (?, ?, ?, ?)',
      [id, customer, message, openedAt],
    )
    await tx.run('INSERT INTO desk_ticket_search (rowid, words) VALUES (?, ?)', [
      id,
      [id, orderId, subject, customer, product, message].join(' '),
    ])
  }
}
