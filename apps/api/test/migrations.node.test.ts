import { copyFileSync, readFileSync } from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { migrate } from '../src/database/migrate.js'
import { migrations } from '../src/database/migrations.js'
import { openDatabase } from '../src/database/openDatabase.js'
import { openDesk, refund } from './openDesk.js'
import { openTestApi, temporaryDatabaseFile } from './openTestApi.js'

const version = async (db) => (await db.get('PRAGMA user_version')).user_version
const addNotes = (tx) => tx.script('CREATE TABLE notes (text TEXT)')

/** A copy of a database that an earlier API wrote. Never regenerate one: users have such files. */
function copyOfVersion(name) {
  const file = temporaryDatabaseFile()
  copyFileSync(new URL(`fixtures/version-${name}.sqlite`, import.meta.url), file)
  return file
}

async function rowsByTable(db) {
  const tables = await db.all("SELECT name FROM sqlite_schema WHERE type = 'table'")
  return Object.fromEntries(
    await Promise.all(
      tables.map(async ({ name }) => [name, await db.all(`SELECT * FROM ${name}`)]),
    ),
  )
}

test('a version 1 database opens with every row, and still answers an old retry', async () => {
  const untouched = await openDatabase(copyOfVersion(1))
  onTestFinished(() => untouched.close())
  expect(await version(untouched)).toBe(1)

  const file = copyOfVersion(1)
  const { db } = await openTestApi({ file })
  expect(await version(db)).toBe(migrations.length)
  expect(await rowsByTable(db)).toMatchObject(await rowsByTable(untouched))

  const { user, refunds } = await openDesk('maya', { file })
  expect((await user.get('/tickets/1')).body.refunds).toMatchObject([refund])
  expect((await user.get('/support-requests')).body).toMatchObject([{ subject: 'Größe ändern 🙂' }])
  expect((await user.commit('/orders/1001/refunds', refund, 'fixture')).body.refundId).toBe(1)
  expect(await refunds()).toHaveLength(1)
})

// The API of a release wrote each of these, and the JSON beside it has what it was sent and answered.
const released = ['2', '2-d4a87be']

test.each(released)(
  'a release’s database %s opens whole, and serves what it did then',
  async (name) => {
    const written = JSON.parse(
      readFileSync(new URL(`fixtures/version-${name}.json`, import.meta.url), 'utf8'),
    )
    vi.setSystemTime(written.at)
    onTestFinished(() => void vi.useRealTimers())
    const untouched = await openDatabase(copyOfVersion(name))
    onTestFinished(() => untouched.close())
    const rows = await rowsByTable(untouched)
    const saved = ['desk_refunds', 'desk_support_requests', 'bistro_orders', 'bistro_bookings']
    expect(saved.map((table) => rows[table].length)).toEqual([2, 2, 3, 3])

    const { db, visitor } = await openTestApi({ file: copyOfVersion(name) })
    expect(await version(db)).toBe(migrations.length)
    const upgraded = await rowsByTable(db)
    // The menu has gained dishes since, after its old ones.
    const oldDishes = upgraded.bistro_products.slice(0, rows.bistro_products.length)
    expect({ ...upgraded, bistro_products: oldDishes }).toMatchObject(rows)

    for (const { site, cookie, commits, reads } of written.visitors) {
      const { get, commit } = visitor(site, new Map([cookie.split('=')]))
      for (const { path, body, key, answer } of commits) {
        expect(await commit(path, body, key)).toEqual({ status: 201, body: answer })
      }
      for (const [path, body] of Object.entries(reads)) {
        expect(await get(path)).toMatchObject({ status: 200, body })
      }
    }
    const afterRetries = await rowsByTable(db)
    for (const table of saved) expect(afterRetries[table]).toMatchObject(rows[table])
  },
)

test.each(released)('the messages and refunds of database %s say who and when', async (name) => {
  const { user, db } = await openDesk('maya', { file: copyOfVersion(name) })
  const paidAt = await db.all(
    "SELECT at FROM audit_log WHERE action LIKE '%refunds' AND outcome = 'ok'",
  )
  const ticket = (await user.get('/tickets/1')).body
  expect(ticket.refunds.map(({ sentAt }) => ({ at: sentAt }))).toEqual(paidAt)
  expect(ticket).toMatchObject({
    assignee: 'nobody',
    messages: [
      { isStaff: false, sentAt: ticket.openedAt },
      { isStaff: true, sentAt: expect.stringMatching(/^\d{4}-.*Z$/) },
    ],
  })
  expect((await user.commit('/tickets/1/replies', { message: 'Paid.' })).status).toBe(201)
  expect((await user.commit('/tickets/changes', { ids: [1], assignee: 'sam' })).status).toBe(201)
})

test('a booking that the release saved holds its table, until its guest cancels it', async () => {
  const written = JSON.parse(
    readFileSync(new URL('fixtures/version-2.json', import.meta.url), 'utf8'),
  )
  vi.setSystemTime(written.at)
  onTestFinished(() => void vi.useRealTimers())
  const { db, visitor } = await openTestApi({ file: copyOfVersion(2) })
  const { cookie, commits } = written.visitors.find(({ site }) => site === 'bistro')
  const guest = visitor('bistro', new Map([cookie.split('=')]))
  const { body, answer } = commits.find(({ path }) => path === '/bookings')
  const tableOf = async (id) =>
    (await db.get('SELECT table_id FROM bistro_bookings WHERE id = ?', [id])).table_id
  const bookAgain = async () => tableOf((await guest.commit('/bookings', body)).body.id)

  expect(await bookAgain()).not.toBe(await tableOf(answer.id))
  expect((await guest.commit(`/bookings/${answer.id}/cancellation`, {})).status).toBe(201)
  expect(await bookAgain()).toBe(await tableOf(answer.id))
})

test('an upgraded database has the same tables as a new one, so no released step was edited', async () => {
  const schema = async (options) => {
    const { db } = await openTestApi(options)
    const rows = await db.all('SELECT name, sql FROM sqlite_schema ORDER BY name')
    return rows.map(({ name, sql }) => [name, sql?.replace(/\s+/g, ' ')])
  }
  for (const name of [1, ...released]) {
    expect(await schema({ file: copyOfVersion(name) })).toEqual(await schema({}))
  }
})

test('a new version runs once, and one that fails changes nothing', async () => {
  const { db } = await openTestApi()
  const broken = (tx) => tx.run('DELETE FROM nowhere')
  await expect(migrate(db, [...migrations, [addNotes, broken]])).rejects.toThrow('nowhere')
  expect(await version(db)).toBe(migrations.length)

  await migrate(db, [...migrations, [addNotes]])
  await migrate(db, [...migrations, [addNotes]])
  expect(await version(db)).toBe(migrations.length + 1)
  expect(await db.all('SELECT * FROM notes')).toEqual([])
})

test('a database from newer code is refused and left alone', async () => {
  const { db } = await openTestApi()
  await migrate(db, [...migrations, [addNotes]])
  await expect(migrate(db, migrations)).rejects.toThrow('Update the code')
  expect(await version(db)).toBe(migrations.length + 1)
})
